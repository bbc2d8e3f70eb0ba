// Battleship's board.
import { animate, art, fill, html, svg } from "../dom.js";
import { byCell, createGrid, keyOf } from "../grid.js";
import { hull, placed, squaresOf } from "./battleship-ships.js";

/** @import { Battleship, Board, BoardState, Cell, Controls, GameModule } from "#types" */
/** @import { Look } from "../grid.js" */

const BANNER_MS = 1500;
const HEAT_SHADES = 5;
/** @type {Record<string, string>} */
const SPRITES = { miss: "miss", hit: "flame", sunk: "wreck" };

/**
 * @param {BoardState<Battleship.Kind>} state
 * @returns {(cell: Cell) => Look}
 */
function looks({ game, secrets, overlay, hint, isLive }) {
  const [shots, fleet] = [byCell(game.view.shots), byCell(secrets?.ships.flatMap(squaresOf))];
  return (cell) => {
    const [shot, ship] = [shots.get(keyOf(cell)), fleet.get(keyOf(cell))];
    const holds = ship ? `, the ${ship.name}` : "";
    if (shot) {
      const label = shot.ship ? `sank the ${shot.ship}` : shot.result + holds;
      return {
        label,
        classes: ["sea", shot.result, shot === game.view.shots.at(-1) && "last"],
        sprites: [SPRITES[shot.result]],
      };
    }
    const isHinted = hint === `${cell.row} ${cell.col}`;
    const label = `not attacked${holds}${isHinted ? ", the hint" : ""}`;
    const classes = ["sea", isLive && "open", isHinted && "hinted"];
    if (!overlay) return { label, classes, sprites: (cell.row * 3 + cell.col * 7) % 4 ? [] : ["wave ground"] };
    const layouts = overlay.cells[cell.row][cell.col];
    // Rounding never turns a doubt into a certainty.
    const isCertain = layouts === 0 || layouts === overlay.layouts;
    const percent = Math.round((100 * layouts) / overlay.layouts);
    const text = String(isCertain ? percent : Math.max(1, Math.min(99, percent)));
    const shade = `heat-${Math.round((HEAT_SHADES * layouts) / (overlay.top || 1))}`;
    return { label: `${label}, ${text}%`, classes: [...classes, shade], sprites: [], text };
  };
}

/**
 * @param {Controls} controls
 * @returns {Board<Battleship.Kind>}
 */
function createBoard(controls) {
  /** @type {BoardState<Battleship.Kind>} */
  let state;
  const grid = createGrid("The ocean", (cell, event) => {
    const isOpen = !byCell(state.game.view.shots).has(keyOf(cell));
    if (state.isLive && isOpen && event.type !== "contextmenu") controls.play(`${cell.row} ${cell.col}`, "key");
  });
  const [heading, fleet, figures] = [html("div", "row spread"), html("ul", "fleet"), html("dl", "figures")];
  const caption = html("p", "faint slot");
  const stage = html("div", {}, grid.element);

  /** @param {Battleship.Event} event */
  function enact(event) {
    grid.flash(event, event.type === "miss" ? "miss" : "burst");
    if (event.type !== "sunk") return;
    const banner = html("p", { class: "banner", "aria-hidden": true }, `${event.ship} sunk!`);
    stage.querySelector(".banner")?.remove();
    stage.append(banner);
    animate(banner, [{ scale: "1 0" }, { scale: "1 1" }], 180);
    setTimeout(() => banner.remove(), BANNER_MS);
  }

  return {
    stage,
    status: html(
      "div",
      "card stack",
      heading,
      fleet,
      caption,
      html("details", {}, html("summary", {}, "Statistics"), figures),
    ),
    show(next) {
      state = next;
      const { level, view, events } = state.game;
      const { attacks, hits, misses, sunk, afloat } = view.stats;
      grid.draw({ row: 0, col: 0, rows: level.rows, cols: level.cols }, looks(state));
      fill(grid.lines, state.secrets?.ships.map(placed));
      fill(
        heading,
        html("h2", {}, "The fleet"),
        html("span", "faint", level.touching ? "Ships may touch" : "Ships never touch"),
      );
      const longest = Math.max(5, ...level.ships.map(({ size }) => size));
      const entry = (/** @type {Battleship.ShipClass} */ { name, size }) => {
        const picture = svg(
          "svg",
          { viewBox: `0 0 ${longest} 1`, preserveAspectRatio: "xMinYMid", "aria-hidden": true },
          hull(size),
        );
        const isAfloat = view.afloat.includes(name);
        return html(
          "li",
          isAfloat ? "" : "sunk",
          picture,
          html("span", "name", name),
          isAfloat ? html("span", "faint", size) : html("b", "bad", "sunk"),
        );
      };
      fill(fleet, level.ships.map(entry));
      fill(
        caption,
        state.overlay &&
          `The numbers are each square's ${state.overlay.exact ? "" : "estimated "}chance of a ship, in percent.`,
      );
      const accuracy = `${Math.round((100 * hits) / (attacks || 1))}%`;
      const tally = Object.entries({
        Attacks: attacks,
        Hits: hits,
        Misses: misses,
        "Hit rate": accuracy,
        Sunk: sunk,
        Afloat: afloat,
      });
      fill(
        figures,
        tally.map(([label, figure]) => html("div", {}, html("dt", "faint", label), html("dd", {}, figure))),
      );
      if (state.isNew) events.forEach(enact);
    },
    press: (key) => state.isLive && grid.steer(key),
  };
}

/** @type {GameModule<Battleship.Kind>} */
export default {
  createBoard,
  keys: "Arrows or HJKL aim, Enter attacks, and O shows the heat map.",
  cover: () => html("img", { src: art("cover-battleship.svg"), alt: "" }),
  links: [
    { label: "Match", href: "#/match" },
    { label: "Ocean editor", href: "#/editor/ocean" },
  ],
};
