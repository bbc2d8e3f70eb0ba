// Buttons that start a game.
import { button, capitalised, icon } from "../dom.js";
import { start } from "../shell.js";

/** @import { Profile, Ranking, Title } from "#types" */

/** @param {Title} game */
export function presetButtons(game) {
  return game.presets
    .filter(({ seeded }) => seeded)
    .map(({ name, summary }) =>
      button(capitalised(name), () => start("/saves", { game: game.name, preset: name }), {
        class: name === game.default_preset && "primary",
        title: summary,
        "aria-label": `${capitalised(name)} ${game.title}: ${summary}`,
      }),
    );
}

/**
 * Those that the player has won are ticked.
 * @param {Title} game
 * @param {Profile} profile
 * @param {Ranking[]} scores
 */
export function lessonButtons(game, profile, scores) {
  const own = scores.filter(
    (line) => line.game === game.name && line.name.toLowerCase() === profile.name.toLowerCase(),
  );
  return game.presets
    .filter(({ seeded }) => !seeded)
    .map(({ name, summary }, index) => {
      const [label, isWon] = [`${index + 1}. ${summary.split(":")[0]}`, own.some((line) => line.preset === name)];
      const attributes = { title: summary, "aria-label": isWon && `${label}, won` };
      return button(
        [label, isWon && icon("check", "good")],
        () => start("/saves", { game: game.name, preset: name }),
        attributes,
      );
    });
}
