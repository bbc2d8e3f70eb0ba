// Placing a fleet by drag, tap or keys. Nothing here judges it: the application layer says which ships are in the way.
import { fill } from "../dom.js";
import { ARROWS, createGrid, keyOf, nameOf } from "../grid.js";
import { announce } from "../messages.js";
import { placed, squaresOf } from "./battleship-ships.js";

/** @import { Cell, DraftShip, OceanDraft, ShipPosition } from "#types" */

/** @param {DraftShip} ship */
const squares = ({ position, ...ship }) => (position ? squaresOf({ ...ship, ...position }) : []);

/**
 * The nearest position that lies within the ocean, unless the ship is too long for it.
 * @param {{ rows: number, cols: number }} ocean
 * @param {number} size
 * @param {ShipPosition} position
 */
export function inside({ rows, cols }, size, { orientation, row, col }) {
  const [lastRow, lastCol] = orientation === "vertical" ? [rows - size, cols - 1] : [rows - 1, cols - size];
  if (lastRow < 0 || lastCol < 0) return null;
  return { orientation, row: Math.max(0, Math.min(row, lastRow)), col: Math.max(0, Math.min(col, lastCol)) };
}

/**
 * @param {(index: number, position: ShipPosition | null, drag?: object) => void} move The steps of a drag share it.
 * @param {(index: number) => void} onChoice
 */
export function createPlacer(move, onChoice) {
  /** @type {OceanDraft} */
  let ocean;
  /** @type {number[]} */
  let misplaced = [];
  let [chosen, hasLetters] = [0, false];
  /** @type {{ from: Cell, start: ShipPosition, wasChosen: boolean, hasMoved: boolean } | undefined} */
  let drag;

  /** @param {Cell} cell */
  function shipAt(cell) {
    const covers = (/** @type {DraftShip | undefined} */ ship) =>
      ship && squares(ship).some((each) => keyOf(each) === keyOf(cell));
    return covers(ocean.ships[chosen]) ? chosen : ocean.ships.findLastIndex(covers);
  }

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    onChoice(index);
    draw();
  }

  /**
   * @param {Partial<ShipPosition>} wanted The ship stops at the edges, and turns if it fits only the other way.
   * @param {object} [drag]
   */
  function put(wanted, drag) {
    const ship = ocean.ships[chosen];
    if (!ship) return;
    const { orientation = "horizontal", row = 0, col = 0 } = { ...ship.position, ...wanted };
    const other = orientation === "vertical" ? "horizontal" : "vertical";
    const position =
      inside(ocean, ship.size, { orientation, row, col }) ?? inside(ocean, ship.size, { orientation: other, row, col });
    move(chosen, position, drag);
    announce(describe({ ...ship, position }));
  }

  /** @param {DraftShip} ship */
  function describe({ name, size, position }) {
    const place = position ? `at ${nameOf(position, hasLetters)}, ${position.orientation}` : "not placed";
    return `${name}, size ${size}, ${place}.`;
  }

  function chooseNext() {
    choose((chosen + 1) % ocean.ships.length);
    if (ocean.ships[chosen]) announce(describe(ocean.ships[chosen]));
  }

  function firstEmptyRow() {
    const taken = new Set(ocean.ships.flatMap(squares).map(({ row }) => row));
    return Array.from({ length: ocean.rows }).findIndex((_, row) => !taken.has(row));
  }

  const rotate = () =>
    put({ orientation: ocean.ships[chosen]?.position?.orientation === "vertical" ? "horizontal" : "vertical" });
  const lift = () => ocean.ships[chosen] && move(chosen, null);

  function chooseNextUnplaced() {
    const next = ocean.ships.findIndex(({ position }) => !position);
    if (next >= 0) choose(next);
  }

  /** @param {Cell} cell */
  function pick(cell) {
    const [index, ended] = [shipAt(cell), drag];
    drag = undefined;
    if (ended?.hasMoved) return;
    if (index < 0) {
      const wasPlaced = ocean.ships[chosen]?.position;
      put(cell);
      if (!wasPlaced) chooseNextUnplaced();
    } else if (ended ? ended.wasChosen : index === chosen) rotate();
    else choose(index);
  }

  const grid = createGrid("The ocean", { pick });
  grid.element.addEventListener("pointerdown", (event) => {
    const from = grid.cellUnder(event);
    const index = from ? shipAt(from) : -1;
    const start = ocean.ships[index]?.position;
    drag = from && start ? { from, start, wasChosen: index === chosen, hasMoved: false } : undefined;
    if (drag) choose(index);
  });
  grid.element.addEventListener("pointermove", (event) => {
    const cell = event.buttons === 1 && grid.cellUnder(event);
    if (!drag || !cell || (!drag.hasMoved && keyOf(cell) === keyOf(drag.from))) return;
    const { from, start } = drag;
    drag.hasMoved = true;
    put({ row: start.row + cell.row - from.row, col: start.col + cell.col - from.col }, drag);
  });

  function draw() {
    grid.draw({ rows: ocean.rows, cols: ocean.cols, hasLetters }, (cell) => {
      const index = shipAt(cell);
      const label =
        index < 0 ? "water" : `the ${ocean.ships[index].name}${misplaced.includes(index) ? ", in the way" : ""}`;
      return { label, classes: ["sea open", index >= 0 && "draggable"], sprites: [] };
    });
    const hulls = ocean.ships.map(({ position, ...ship }, index) => {
      const drawn = position && placed({ ...ship, ...position });
      drawn?.classList.toggle("chosen", index === chosen);
      drawn?.classList.toggle("misplaced", misplaced.includes(index));
      return drawn;
    });
    fill(grid.lines, hulls.toSpliced(chosen, 1), hulls[chosen]);
  }

  return {
    element: grid.element,
    zoom: grid.zoom,
    tellAround: grid.tellAround,
    summary: () => ocean.ships.map(describe).join(" "),
    chosen: () => chosen,
    choose,
    rotate,
    lift,
    /**
     * @param {OceanDraft} next
     * @param {number[]} inTheWay
     */
    show(next, inTheWay, withLetters = false) {
      hasLetters = withLetters;
      [ocean, misplaced, chosen] = [next, inTheWay, Math.max(0, Math.min(chosen, next.ships.length - 1))];
      draw();
    },
    /** @param {string} key */
    press(key) {
      const [step, position] = [ARROWS[key], ocean.ships[chosen]?.position];
      if (step) put(position ? { row: position.row + step[0], col: position.col + step[1] } : { row: firstEmptyRow() });
      else if (key === "r") rotate();
      else if (key === "n") chooseNext();
      else if (key === "Delete" || key === "Backspace") lift();
      else return false;
      // Enter acts on the focused square, which must not be left behind.
      const first = ocean.ships[chosen]?.position;
      if (first) grid.point(first);
      if (first) grid.at(first)?.focus();
      return true;
    },
  };
}
