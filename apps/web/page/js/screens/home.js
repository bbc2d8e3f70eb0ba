// The first screen.
import { get } from "../api.js";
import { button, count, field, html, icon } from "../dom.js";
import { showHelp } from "../games/index.js";
import { portrait } from "../portrait.js";
import { fileButton, start } from "../shell.js";
import { lessonButtons, presetButtons } from "./presets.js";
import { profileButton } from "./profile.js";

/** @import { Home, Listing, Ranking, Screen, Title, Visit } from "#types" */

/** @param {Title} game */
function titleCard(game) {
  const cover =
    game.name === "encounter"
      ? html("div", "cover duel", portrait("knight", "", true), portrait("rogue", ""))
      : html("img", { class: "cover", src: `/static/art/cover-${game.name}.svg`, alt: "" });
  const help = button(icon("help"), () => showHelp(game.name, game.title), {
    class: "quiet",
    "aria-label": `How to play ${game.title}`,
  });
  const extras = [
    button("Daily level", () => start("/saves", { id: game.daily }), { "aria-label": `Daily level of ${game.title}` }),
    game.name === "battleship" && html("a", { class: "button grow", href: "/match" }, "Match"),
    game.name === "planet" && html("a", { class: "button grow", href: "/editor" }, "Level editor"),
  ];
  const words = [html("div", "row spread", html("h2", {}, game.title), help), html("p", "faint grow", game.summary)];
  return html(
    "section",
    "card title stack",
    cover,
    html("div", "stack", words, html("div", "row", presetButtons(game)), html("div", "row", extras)),
  );
}

/** @param {Listing} listing */
function continueLink({ save, title, moves }) {
  return html(
    "a",
    { class: "button primary", href: `/save/${save}` },
    icon("play"),
    `Continue ${title}, after ${count(moves, "move")}`,
  );
}

/** @param {Title[]} games */
function otherLevels(games) {
  const id = html("input", {
    placeholder: "planet:hard:42",
    required: true,
    autocapitalize: "none",
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    start("/saves", { id: id.value.split("/id/").at(-1) });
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
    html("form", { class: "row ending", submit }, field("Game ID", id), html("button", {}, "Play")),
    html("div", "row ending", field("A level file for", game), open),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function home({ signal }) {
  /** @type {[Home, Ranking[]]} */
  const [{ games, profile, unfinished, trouble }, scores] = await Promise.all([
    get("/home", signal),
    get("/scores", signal).catch(() => []),
  ]);
  const lessons = html(
    "div",
    "lessons",
    games.flatMap((game) => lessonButtons(game, profile, scores)),
  );
  const content = html(
    "div",
    "lobby stack",
    html(
      "div",
      "hero",
      html("h1", {}, "Fogbound"),
      html("p", "faint", "Three games of hidden things, with honest hints."),
    ),
    trouble && html("div", "card note bad", html("b", {}, "Games will not be saved"), html("p", {}, trouble)),
    html("div", "row centred", unfinished && continueLink(unfinished), profileButton(profile)),
    html("div", "shelf", games.map(titleCard)),
    html(
      "div",
      "shelf",
      html("section", "card stack", html("h2", {}, "Learn Strange Planet"), lessons),
      otherLevels(games),
    ),
  );
  return { title: "Fogbound", content };
}
