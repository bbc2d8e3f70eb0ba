// A level being drawn. Nothing here judges it: the application layer says what is wrong.
import { keyOf } from "../grid.js";

/** @import { Cell, Planet } from "#types" */
/** @typedef {Planet.Draft} Draft */

export const MAX_SIDE = 64;
export const MAX_AMOUNT = 1_000_000;
const NEW_FREQUENCY = 4;
/** @type {Record<string, string>} */
const LETTERS = { plain: "P", swamp: "S", mountain: "M" };

/** @returns {Draft} */
export function blank() {
  return {
    mode: "extension",
    oxygen: 30,
    hp: 3,
    terrain: Array(7).fill("P".repeat(9)),
    goblins: [],
    traps: [],
    volcanoes: [],
  };
}

/**
 * @param {Draft} draft
 * @param {(thing: Cell) => boolean} stays
 * @returns {Draft}
 */
function keeping(draft, stays) {
  return {
    ...draft,
    goblins: draft.goblins.filter(stays),
    traps: draft.traps.filter(stays),
    volcanoes: draft.volcanoes.filter(stays),
  };
}

/**
 * @param {Draft} draft
 * @param {number} rows
 * @param {number} cols
 */
export function resized(draft, rows, cols) {
  const terrain = Array.from({ length: rows }, (_, row) => (draft.terrain[row] ?? "").padEnd(cols, "P").slice(0, cols));
  return keeping({ ...draft, terrain }, ({ row, col }) => row < rows && col < cols);
}

/**
 * The draft after a tool is used on a cell. A cell holds one thing, so a new one replaces the old.
 * @param {Draft} draft
 * @param {string} tool
 * @param {Cell} cell
 * @returns {Draft}
 */
export function painted(draft, tool, { row, col }) {
  /** @param {Cell} thing */
  const isHere = (thing) => keyOf(thing) === keyOf({ row, col });
  const cleared = keeping(draft, (thing) => !isHere(thing));
  /** @type {(base: Draft, letter: string) => Draft} */
  const on = (base, letter) => ({
    ...base,
    terrain: base.terrain.with(row, [...base.terrain[row]].with(col, letter).join("")),
  });
  const open = draft.terrain[row][col] === "M" ? on(cleared, "P") : cleared;
  switch (tool) {
    case "goblin":
      return draft.goblins.some(isHere)
        ? draft
        : { ...open, goblins: [...open.goblins, { row, col, route: col ? "LR" : "RL" }] };
    case "trap":
      return draft.traps.some(isHere) ? cleared : { ...open, traps: [...open.traps, { row, col }] };
    case "volcano":
      return draft.volcanoes.some(isHere)
        ? draft
        : on({ ...cleared, volcanoes: [...cleared.volcanoes, { row, col, frequency: NEW_FREQUENCY }] }, "M");
    case "erase":
      return on(cleared, "P");
    default:
      return on(tool === "mountain" || draft.volcanoes.some(isHere) ? cleared : draft, LETTERS[tool]);
  }
}

/**
 * A route followed by its own steps in reverse.
 * @param {string} route
 */
export function andBack(route) {
  return (
    route +
    [...route]
      .reverse()
      .map((step) => "DURL"["UDLR".indexOf(step)] ?? "")
      .join("")
  );
}

/**
 * The cells that a drag has crossed, as a quick one skips some.
 * @param {Cell} from
 * @param {Cell} to
 */
export function stroke(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  /** @type {(start: number, end: number, step: number) => number} */
  const between = (start, end, step) => Math.round(start + ((end - start) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: between(from.row, to.row, step),
    col: between(from.col, to.col, step),
  }));
}
