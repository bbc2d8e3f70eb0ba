// Battleship's board.
import { animate, art, count, fill, html, svg } from "../dom.js";
import { byCell, createGrid, keyOf, pointers } from "../grid.js";
import { hull, placed, squaresOf } from "./battleship-ships.js";

/** @import { Battleship, Board, BoardState, Cell, Controls, Game, GameModule } from "#types" */
/** @import { Look } from "../grid.js" */

const BANNER_MS = 1500;
const HEAT_SHADES = 5;
/** @type {Record<string, string>} */
const SPRITES = { miss: "miss", hit: "flame", sunk: "wreck" };

/** @param {string} action */
function squareOf(action) {
  const [row, col] = action.split(" ").map(Number);
  return { row, col };
}

/**
 * @param {BoardState<Battleship.Kind>} state
 * @returns {(cell: Cell) => Look}
 */
function looks({ game, secrets, overlay, isLive }) {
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
    const label = `not attacked${holds}`;
    const classes = ["sea", isLive && "open"];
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

/** @param {Game<Battleship.Kind>} game */
function fleetEntries({ level, view }) {
  return level.ships.map(({ name, size }) => {
    const picture = svg("svg", { viewBox: `0 0 ${size} 1`, "aria-hidden": true }, hull(size));
    const isAfloat = view.afloat.includes(name);
    picture.style.setProperty("--size", String(size));
    const words = html("span", "name", name, html("span", "faint", isAfloat ? ` ${size}` : " sunk"));
    return html("li", { class: !isAfloat && "sunk", title: name }, picture, words);
  });
}

/** @param {Battleship.GameStats} stats */
function figuresOf({ attacks, hits, misses, sunk, afloat }) {
  const rate = `${Math.round((100 * hits) / (attacks || 1))}%`;
  const tally = { Attacks: attacks, Hits: hits, Misses: misses, "Hit rate": rate, Sunk: sunk, Afloat: afloat };
  return Object.entries(tally).map(([label, figure]) =>
    html("div", {}, html("dt", "faint", label), html("dd", {}, figure)),
  );
}

/**
 * @param {Controls} controls
 * @returns {Board<Battleship.Kind>}
 */
function createBoard(controls) {
  /** @type {BoardState<Battleship.Kind>} */
  let state;
  /** @param {Cell} cell */
  const attackOn = (cell) => (byCell(state.game.view.shots).has(keyOf(cell)) ? undefined : `${cell.row} ${cell.col}`);
  const grid = createGrid(
    "The ocean",
    (cell, event) => state.isLive && event.type !== "contextmenu" && controls.play(() => attackOn(cell)),
    controls.refresh,
  );
  const [heading, fleet, figures] = [html("div", "row spread"), html("ul", "fleet"), html("dl", "card figures")];
  const [caption, banner] = [html("p", "faint slot"), html("p", { class: "banner slot", "aria-hidden": true })];
  let bannerTimer = 0;

  /** @param {Battleship.Event} event */
  function enact(event) {
    grid.reveal(event);
    grid.flash(event, event.type === "miss" ? "miss" : "burst");
    if (event.type !== "sunk") return;
    fill(banner, `${event.ship} sunk!`);
    animate(banner, [{ scale: "1 0" }, { scale: "1 1" }], 180);
    clearTimeout(bannerTimer);
    bannerTimer = setTimeout(() => fill(banner), BANNER_MS);
  }

  return {
    stage: html("div", "ocean", grid.element, banner),
    status: html("div", {}, heading, fleet),
    caption,
    details: figures,
    commands: [grid.zoom],
    keys: [
      ["Arrows, HJKL", "Aim"],
      ["Enter, Space", "Attack"],
    ],
    show(next) {
      const isSameOcean = state?.game.name === next.game.name && state.game.position === next.game.position;
      state = next;
      const { game, overlay, hint, played } = state;
      const { rows, cols, touching } = game.level;
      const [lookOf, pointed] = [looks(state), pointers(state, squareOf)];
      if (!isSameOcean) fill(banner);
      grid.draw({ row: 0, col: 0, rows, cols }, (cell) => pointed(lookOf(cell), cell));
      for (const action of [played, hint]) if (action) grid.reveal(squareOf(action));
      fill(grid.lines, state.secrets?.ships.map(placed));
      fill(
        heading,
        html("b", {}, count(game.view.stats.attacks, "attack")),
        html("span", "faint", touching ? "Ships may touch" : "Ships never touch"),
      );
      fill(fleet, fleetEntries(game));
      fill(figures, figuresOf(game.view.stats));
      fill(
        caption,
        overlay && `The numbers are each square's ${overlay.exact ? "" : "estimated "}chance of a ship, in percent.`,
      );
      if (state.isNew) game.events.forEach(enact);
    },
    press: grid.steer,
  };
}

/** @type {GameModule<Battleship.Kind>} */
export default {
  createBoard,
  cover: () => html("img", { src: art("cover-battleship.svg"), alt: "" }),
  links: [
    { label: "Match", href: "#/match" },
    { label: "Editor", href: "#/editor/ocean" },
  ],
};
