// How ships look, in play and while they are placed.
import { svg } from "../dom.js";

/** @import { Battleship } from "#types" */
/** @typedef {Battleship.Ship} Ship */

/**
 * A ship that lies along the x axis, with a unit for each square.
 * @param {number} size
 */
export function hull(size) {
  const outline = `M.3 .18H${size - 0.55}q.35 .08 .5 .32q-.15 .24 -.5 .32H.3q-.2 0 -.2 -.32t.2 -.32z`;
  const turrets = Array.from({ length: size }, (_, square) =>
    svg("circle", { class: "turret", cx: square + 0.46, cy: 0.5, r: 0.15 }),
  );
  return [svg("path", { class: "hull", d: outline }), ...turrets];
}

/** @param {Ship} ship */
export function placed({ row, col, size, orientation }) {
  return svg(
    "g",
    { transform: `translate(${col} ${row})${orientation === "vertical" ? " rotate(90 .5 .5)" : ""}` },
    hull(size),
  );
}

/** @param {Ship} ship */
export function squaresOf({ row, col, size, orientation, name }) {
  const isVertical = orientation === "vertical";
  return Array.from({ length: size }, (_, along) => ({
    row: row + (isVertical ? along : 0),
    col: col + (isVertical ? 0 : along),
    name,
  }));
}
