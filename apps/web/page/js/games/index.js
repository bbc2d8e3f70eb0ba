// The drawing module of each game.
import { html, sprite } from "../dom.js";
import { openDialog } from "../shell.js";
import { battleship } from "./battleship.js";
import { encounter } from "./encounter.js";
import { planet } from "./planet.js";

/** @import { GameModule } from "#types" */

/** @type {Record<string, GameModule>} */
export const GAMES = { planet, battleship, encounter };

const KEYS =
  "U undoes, R redoes, Shift+R restarts, I gives a hint and Y plays it, N starts a new game, and ? shows this.";
const SCORES =
  "Only wins rank. A hint, an overlay, undo or a second try at a level marks the game as assisted, and those rank apart.";

/**
 * @param {string} game
 * @param {string} title
 */
export function showHelp(game, title) {
  const { rules, legend, keys } = GAMES[game];
  const symbols = legend.flatMap(([name, meaning]) => [html("div", {}, sprite(name)), html("p", {}, meaning)]);
  openDialog(
    `How to play ${title}`,
    rules.map((rule) => html("p", {}, rule)),
    html("div", "legend slot", symbols),
    html("p", "faint", `${keys} ${KEYS}`),
    html("p", "faint", SCORES),
  );
}
