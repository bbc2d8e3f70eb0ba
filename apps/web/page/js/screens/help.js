// A game's rules, symbols and keys.
import { get } from "../api.js";
import { html, sprite } from "../dom.js";
import { findModule } from "../games/index.js";
import { openDialog } from "../shell.js";

/** @import { GameTitle, Home } from "#types" */

const KEYS =
  "U undoes, R redoes, Shift+R restarts, I gives a hint and Y plays it, N starts a new game, and ? shows this.";
const SCORES =
  "Only wins rank. A hint, an overlay, undo or a second try at a level marks the game as assisted, and those rank apart.";

/**
 * What the home screen knows of a game.
 * @param {string} name
 */
export async function titleOf(name) {
  /** @type {Home} */
  const { games } = await get("/home");
  return /** @type {GameTitle} */ (games.find((game) => game.name === name));
}

/** @param {GameTitle} game */
export async function showHelp({ name, title, rules, legend }) {
  const module = await findModule(name);
  const draw = module?.symbol ?? sprite;
  const symbols = legend.flatMap(({ name, meaning }) => [html("div", {}, draw(name)), html("p", {}, meaning)]);
  openDialog(
    `How to play ${title}`,
    rules.map((rule) => html("p", {}, rule)),
    html("div", "legend slot", symbols),
    html("p", "faint slot", module && `${module.keys} ${KEYS}`),
    html("p", "faint", SCORES),
  );
}
