// The first screen.
import { get } from "../api.js";
import { button, field, fill, html, icon } from "../dom.js";
import { findModule } from "../games/index.js";
import { fileButton, start } from "../shell.js";
import { transport } from "../transport.js";
import { showHelp } from "./help.js";
import { lessonButtons, presetButtons } from "./presets.js";
import { profileButton } from "./profile.js";

/** @import { GameModule, GameTitle, Home, Screen, Unfinished, Visit } from "#types" */

/**
 * The title's initial on a moon in fog, under a night sky between teal and purple.
 * @param {GameTitle} game
 */
function defaultCover({ name, title }) {
  const cover = html("div", "fog", html("b", {}, [...title][0]));
  const hue = 190 + [...name].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 130, 0);
  cover.style.setProperty("--hue", String(hue));
  return cover;
}

/**
 * @param {GameTitle} game
 * @param {GameModule | undefined} module
 */
function titleCard(game, module) {
  const cover = html("div", { class: "cover", "aria-hidden": true }, module?.cover?.() ?? defaultCover(game));
  cover.addEventListener("error", () => cover.replaceChildren(defaultCover(game)), { capture: true });
  const help = button(icon("help"), () => showHelp(game), {
    class: "quiet",
    "aria-label": `How to play ${game.title}`,
  });
  const extras = [
    button("Daily level", () => start("/saves", { daily: game.name }), {
      "aria-label": `Daily level of ${game.title}`,
    }),
    ...(module?.links ?? []).map(({ label, href }) => html("a", { class: "button grow", href }, label)),
  ];
  const words = [html("div", "row spread", html("h2", {}, game.title), help), html("p", "faint grow", game.summary)];
  return html(
    "section",
    "card title stack",
    cover,
    html("div", "stack", words, html("div", "row", presetButtons(game)), html("div", "row", extras)),
  );
}

/** @param {Unfinished} unfinished */
function continueLink({ save, label }) {
  return html("a", { class: "button primary continue", href: `#/save/${save}` }, icon("play"), `Continue ${label}`);
}

/** @param {GameTitle} game */
function lessonsCard(game) {
  const lessons = lessonButtons(game);
  if (!lessons.length) return undefined;
  return html("section", "card stack", html("h2", {}, `Learn ${game.title}`), html("div", "lessons", lessons));
}

/** @param {GameTitle[]} games */
function otherLevels(games) {
  const id = html("input", {
    placeholder: `${games[0].name}:${games[0].default_preset}:42`,
    required: true,
    autocapitalize: "none",
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    start("/saves", { link: id.value });
  };
  const game = html(
    "select",
    {},
    games.map(({ name, title }) => html("option", { value: name }, title)),
  );
  const open = fileButton("Open a file", "", 16, (file) =>
    start(file.name.endsWith(".json") ? "/imports" : `/files/${game.value}`, file),
  );
  return html(
    "section",
    "card stack",
    html("h2", {}, "A level from a friend"),
    html("form", { class: "row ending", submit }, field("Game ID or link", id), html("button", {}, "Play")),
    html("div", "row ending", field("A level file for", game), open),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function home({ signal }) {
  /** @type {Promise<Home>} */
  const asking = get("/home", signal);
  const { games } = await Promise.race([asking, transport.earlyHome()]);
  // The screen waits for the covers and the links, so that nothing moves once it is drawn.
  const cards = await Promise.all(games.map(async (game) => titleCard(game, await findModule(game.name))));
  const [warning, own, lessons] = [html("div", "slot"), html("div", "row centred own"), games.map(lessonsCard)];

  /** @param {Home} home */
  function showOwn({ games, profile, unfinished, trouble }) {
    fill(
      warning,
      trouble && html("div", "card note bad", html("b", {}, "Games will not be saved"), html("p", {}, trouble)),
    );
    fill(own, unfinished && continueLink(unfinished), profileButton(profile));
    games.forEach((game, index) => {
      if (game.presets.some(({ best }) => best)) lessons[index]?.replaceWith(lessonsCard(game) ?? "");
    });
  }

  const content = html(
    "div",
    "lobby stack",
    html("div", "hero", html("h1", {}, "Fogbound"), html("p", "faint", "Games of hidden things, with honest hints.")),
    warning,
    own,
    html("div", "shelf", cards),
    html("div", "shelf", lessons, otherLevels(games)),
  );
  asking.then(showOwn);
  return { title: "Fogbound", content };
}
