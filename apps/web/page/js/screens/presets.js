// Buttons that start a game.
import { button, capitalised, icon } from "../dom.js";
import { start } from "../shell.js";

/** @import { GameTitle } from "#types" */

/** @param {GameTitle} game */
export function presetButtons(game) {
  return game.presets
    .filter(({ seeded }) => seeded)
    .map(({ name, summary }) =>
      button(capitalised(name), () => start("/saves", { game: game.name, preset: name }), {
        class: name === (game.next_rung ?? game.default_preset) && "primary",
        title: summary,
        "aria-label": `${capitalised(name)} ${game.title}: ${summary}`,
      }),
    );
}

/**
 * Those that the player has won are ticked.
 * @param {GameTitle} game
 */
export function lessonButtons(game) {
  return game.presets
    .filter(({ seeded }) => !seeded)
    .map(({ name, title, summary, best }, index) => {
      const [label, isWon] = [`${index + 1}. ${title}`, best !== null];
      const attributes = { title: summary, "aria-label": isWon && `${label}, won` };
      return button(
        [label, isWon && icon("check", "good")],
        () => start("/saves", { game: game.name, preset: name }),
        attributes,
      );
    });
}
