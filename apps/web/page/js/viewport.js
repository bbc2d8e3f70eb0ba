// The window on a board of cells. The board fits it if its text can still be read, and otherwise it pans.
import { html } from "./dom.js";

/** @import { Command } from "#types" */

/** The sides of a cell in pixels: the least that holds 12 px text, one that suits a finger, and the most. */
const [LEAST, ZOOMED, MOST] = [20, 48, 96];
/** The room that the numbers of the rows and the columns take. */
const [AXIS_WIDTH, AXIS_HEIGHT] = [20, 16];
const WORTH_ZOOMING = 36;

/**
 * @param {HTMLElement} content
 * @param {() => HTMLElement | undefined} subject The cell to keep in view.
 * @param {() => void} onResize
 */
export function createViewport(content, subject, onResize) {
  const element = html("div", "board", content);
  let [rows, cols, fitted, isZoomed] = [1, 1, MOST, false];

  function reveal() {
    const [cell, frame] = [subject()?.getBoundingClientRect(), element.getBoundingClientRect()];
    if (!cell) return;
    /** @type {(before: number, after: number, margin: number) => number} */
    const shift = (before, after, margin) => Math.min(0, before - margin) + Math.max(0, after + margin);
    const margin = Math.min(2 * cell.width, frame.height / 4);
    element.scrollBy(
      shift(cell.left - frame.left - AXIS_WIDTH, cell.right - frame.right, margin),
      shift(cell.top - frame.top - AXIS_HEIGHT, cell.bottom - frame.bottom, margin),
    );
  }

  function fit() {
    const { width, height } = element.getBoundingClientRect();
    fitted = Math.floor(Math.min((width - AXIS_WIDTH) / cols, (height - AXIS_HEIGHT) / rows, MOST));
    element.style.setProperty("--cell", `${Math.max(fitted, isZoomed ? ZOOMED : LEAST)}px`);
    reveal();
    onResize();
  }
  new ResizeObserver(fit).observe(element, { box: "border-box" });

  /** @type {Command} */
  const zoom = {
    label: "Zoom",
    icon: "zoom",
    key: "z",
    place: "bar",
    repeats: true,
    isShown: () => fitted < WORTH_ZOOMING || isZoomed,
    isPressed: () => isZoomed,
    act() {
      isZoomed = !isZoomed;
      fit();
    },
  };

  return {
    element,
    zoom,
    reveal,
    /** @param {{ rows: number, cols: number }} size */
    resize(size) {
      ({ rows, cols } = size);
      element.style.setProperty("--rows", String(rows));
      element.style.setProperty("--cols", String(cols));
      if (element.isConnected) fit();
    },
  };
}
