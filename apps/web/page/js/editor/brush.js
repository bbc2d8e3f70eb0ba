// Strokes on a board. A mouse paints at once. A finger scrolls, unless it first rests for a moment.
import { stroke } from "./map-draft.js";

/** @import { Cell } from "#types" */
/** @import { Grid } from "../grid.js" */

/**
 * Gives what begins a stroke under a finger that has rested.
 * @param {Grid} grid
 * @param {() => boolean} isBrush Whether the tool paints strokes.
 * @param {(cells: Cell[], gesture: object) => void} paint
 */
export function attachBrush({ element, cellUnder }, isBrush, paint) {
  /** @type {{ last: Cell } | undefined} */
  let gesture;

  /** @param {Cell} cell */
  function begin(cell) {
    gesture = { last: cell };
    paint([cell], gesture);
  }

  function end() {
    gesture = undefined;
  }

  element.addEventListener("pointerdown", (event) => {
    const cell = event.buttons === 1 && isBrush() && cellUnder(event);
    end();
    if (cell && event.pointerType === "mouse") begin(cell);
  });
  element.addEventListener("pointermove", (event) => {
    const cell = event.buttons === 1 && cellUnder(event);
    if (!gesture || !cell) return;
    paint(stroke(gesture.last, cell), gesture);
    gesture.last = cell;
  });
  for (const type of ["pointerup", "pointercancel"]) element.addEventListener(type, end);
  element.addEventListener("touchmove", (event) => gesture && event.preventDefault(), { passive: false });
  return begin;
}
