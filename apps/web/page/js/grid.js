// A board of cells that works by mouse, touch, keyboard and screen reader.
import { fill, html, sprite, svg } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { telling } from "./messages.js";
import { createViewport } from "./viewport.js";

/** @import { BoardState, Cell } from "#types" */

/**
 * How a cell looks. Each sprite is a name, and perhaps a class after a space.
 * @typedef {{ label: string, classes: (string | false | undefined)[], sprites: string[], text?: string, badge?: string }} Look
 */

/** @typedef {Partial<Cell> & { rows: number, cols: number, hasLetters?: boolean }} Extent */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, [number, number]>} */
const AROUND = {
  Up: [-1, 0],
  Right: [0, 1],
  Down: [1, 0],
  Left: [0, -1],
  "Up and right": [-1, 1],
  "Down and right": [1, 1],
  "Down and left": [1, -1],
  "Up and left": [-1, -1],
};

/** @param {Cell} cell */
export function keyOf({ row, col }) {
  return `(${row}, ${col})`;
}

/** @param {number} row */
const letterOf = (row) => String.fromCharCode("A".charCodeAt(0) + row);

/**
 * What the player calls a cell: `(6, 3)`, or with letters `G4`.
 * @param {Cell} cell
 */
export function nameOf(cell, hasLetters = false) {
  return hasLetters ? `${letterOf(cell.row)}${cell.col + 1}` : keyOf(cell);
}

/**
 * @template {Cell} T
 * @param {T[]} things
 */
export function byCell(things = []) {
  return new Map(things.map((thing) => [keyOf(thing), thing]));
}

/**
 * Gives what adds a hint, the move under review and the evidence to a cell's look.
 * @param {BoardState} state
 * @param {(action: string) => Cell | undefined} targetOf
 * @returns {(look: Look, cell: Cell) => Look}
 */
export function pointers({ hint, played, evidence = [] }, targetOf) {
  const [hinted, reviewed] = [hint, played].map((action) => (action ? targetOf(action) : undefined));
  /** @type {[string, string, Map<string, Cell>][]} */
  const kinds = [
    ["evidence", "evidence", byCell(evidence.map(([row, col]) => ({ row, col })))],
    ["played", "the move played", byCell(reviewed && [reviewed])],
    ["hinted", played ? "the better move" : "the hint", byCell(hinted && [hinted])],
  ];
  return (look, cell) => {
    for (const [name, words] of kinds.filter(([, , cells]) => cells.has(keyOf(cell)))) {
      look.classes.push(name);
      look.label += `, ${words}`;
    }
    return look;
  };
}

/**
 * @typedef {object} Listeners
 * @property {(cell: Cell) => void} pick Gets clicks, taps, Enter and Space.
 * @property {(cell: Cell) => void} [onRightClick]
 * @property {(cell: Cell) => void} [onHold] A finger has rested on the cell.
 * @property {() => void} [onResize]
 */

/**
 * @param {string} label
 * @param {Listeners} listeners
 */
export function createGrid(label, { pick, onRightClick, onHold, onResize = () => {} }) {
  const cells = html("div", { class: "cells", role: "grid", "aria-label": label });
  const lines = svg("svg", { class: "lines", "aria-hidden": true, preserveAspectRatio: "none" });
  const [top, left] = ["axis-cols", "axis-rows"].map((axis) => html("div", { class: axis, "aria-hidden": true }));
  const axes = html("div", "axes", html("div", "field-of-cells", cells, lines), top, left);
  const viewport = createViewport(axes, () => at(subject), onResize);
  /** @type {Map<string, { element: HTMLElement, cell: Cell, look: string }>} */
  const shown = new Map();
  let extent = "";
  let cursor = { row: 0, col: 0 };
  let subject = cursor;

  const hasFocus = () => cells.contains(document.activeElement);
  /** @param {Cell} cell */
  const at = (cell) => shown.get(keyOf(cell))?.element;
  /** @param {EventTarget | null} target */
  const cellOf = (target) =>
    shown.get(/** @type {HTMLElement | null} */ (target)?.closest?.("[data-cell]")?.getAttribute("data-cell") ?? "")
      ?.cell;

  /** @param {Cell} cell */
  function point(cell) {
    if (!at(cell)) return;
    at(cursor)?.setAttribute("tabindex", "-1");
    cursor = subject = cell;
    at(cursor)?.setAttribute("tabindex", "0");
  }

  /** @param {Extent} wanted */
  function layOut({ row = 0, col = 0, rows, cols, hasLetters }) {
    const hadFocus = hasFocus();
    const [rowNumbers, colNumbers] = [
      [row, rows],
      [col, cols],
    ].map(([first, length]) => Array.from({ length }, (_, index) => first + index));
    /** @param {Cell} cell */
    const create = (cell) => {
      const made = html("div", { role: "gridcell", tabindex: -1, "data-cell": keyOf(cell) });
      shown.set(keyOf(cell), { element: made, cell, look: "" });
      return made;
    };
    shown.clear();
    fill(
      cells,
      rowNumbers.map((row) =>
        html(
          "div",
          { role: "row" },
          colNumbers.map((col) => create({ row, col })),
        ),
      ),
    );
    fill(
      top,
      colNumbers.map((number) => html("span", {}, hasLetters ? number + 1 : number)),
    );
    fill(
      left,
      rowNumbers.map((number) => html("span", {}, hasLetters ? letterOf(number) : number)),
    );
    viewport.resize({ rows, cols });
    lines.setAttribute("viewBox", `${col} ${row} ${cols} ${rows}`);
    point(at(cursor) ? cursor : { row, col });
    if (hadFocus) at(cursor)?.focus({ preventScroll: true });
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  function onPick(event) {
    const cell = cellOf(event.target);
    if (!cell || (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    if (event instanceof KeyboardEvent && event.repeat) return;
    point(cell);
    pick(cell);
  }
  for (const type of /** @type {const} */ (["click", "keydown"])) cells.addEventListener(type, onPick);

  /** @type {(listener?: (cell: Cell) => void) => (target: EventTarget | null) => void} */
  const onCell = (listener) => (target) => {
    const cell = cellOf(target);
    if (cell) listener?.(cell);
  };
  watchGestures(cells, onHold && onCell(onHold), onCell(onRightClick));

  function describeAround() {
    const neighbours = Object.entries(AROUND).flatMap(([way, [down, right]]) => {
      const neighbour = at({ row: cursor.row + down, col: cursor.col + right });
      return neighbour ? [`${way}: ${neighbour.ariaLabel}.`] : [];
    });
    return [`Here: ${at(cursor)?.ariaLabel}.`, ...neighbours].join(" ");
  }

  return {
    element: viewport.element,
    zoom: viewport.zoom,
    tellAround: telling("c", "Say what is close by", describeAround),
    lines,
    at,
    /** @param {PointerEvent} event */
    cellUnder: (event) => cellOf(document.elementFromPoint(event.clientX, event.clientY)),
    point,
    cursor: () => cursor,
    hasFocus,
    /** @param {string} name */
    rename: (name) => cells.setAttribute("aria-label", name),

    /**
     * Pans to a cell, if it is out of view.
     * @param {Cell} [cell]
     */
    reveal(cell) {
      if (!cell) return;
      subject = cell;
      viewport.reveal();
    },

    /**
     * Moves the focus by an arrow key, and tells whether it was one.
     * @param {string} key
     */
    steer(key) {
      const step = ARROWS[key];
      if (!step) return false;
      if (hasFocus()) point({ row: cursor.row + step[0], col: cursor.col + step[1] });
      at(cursor)?.focus({ preventScroll: true });
      viewport.reveal();
      return true;
    },

    /**
     * Redraws the cells whose look has changed.
     * @param {Extent} wanted
     * @param {(cell: Cell) => Look} lookOf
     */
    draw(wanted, lookOf) {
      if (extent !== JSON.stringify(wanted)) layOut(wanted);
      extent = JSON.stringify(wanted);
      for (const entry of shown.values()) {
        const look = lookOf(entry.cell);
        if (entry.look === JSON.stringify(look)) continue;
        entry.look = JSON.stringify(look);
        entry.element.className = ["cell", (entry.cell.row + entry.cell.col) % 2 && "odd", ...look.classes]
          .filter(Boolean)
          .join(" ");
        entry.element.setAttribute("aria-label", `${nameOf(entry.cell, wanted.hasLetters)} ${look.label}`);
        const sprites = look.sprites.map((name) => sprite(name.split(" ")[0], name.split(" ").slice(1).join(" ")));
        fill(
          entry.element,
          sprites,
          look.text && html("b", {}, look.text),
          look.badge && html("b", "badge", look.badge),
        );
      }
    },
  };
}

/** @typedef {ReturnType<typeof createGrid>} Grid */

/** @param {string} action Such as "3 4". */
export function cellOf(action) {
  const [row, col] = action.split(" ").map(Number);
  return { row, col };
}
