// Battleship's board.
import { art, fill, html } from "../dom.js";
import { byCell, cellOf, createGrid, keyOf, pointers } from "../grid.js";
import { createFleetStatus, heatCaption, labelsCommand, looks } from "./battleship-chart.js";
import { createEffects } from "./battleship-effects.js";
import { placed } from "./battleship-ships.js";
import { afloat, summary } from "./battleship-words.js";

/** @import { Battleship, Board, BoardState, Cell, Controls, GameModule } from "#types" */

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
  const grid = createGrid("The ocean", {
    pick: (cell) => state.isLive && controls.play(() => attackOn(cell)),
    onResize: controls.refresh,
  });
  const [status, figures] = [createFleetStatus(), html("dl", "card figures")];
  const caption = html("p", "faint slot");
  const { banner, land } = createEffects(grid);

  return {
    stage: html("div", "ocean", grid.element, banner),
    status: status.element,
    caption,
    details: figures,
    summary: () => summary(state.game, state.game.has_letters),
    aftermath: () => (state.game.view.shots.at(-1)?.result === "sunk" ? afloat(state.game) : ""),
    commands: [grid.zoom, grid.tellAround, labelsCommand(() => state.game.has_letters)],
    keys: [
      ["Arrows, HJKL", "Aim"],
      ["Enter, Space", "Attack"],
    ],
    show(next) {
      const isSameOcean = state?.game.name === next.game.name && state.game.position === next.game.position;
      state = next;
      const { game, overlay, hint, played } = state;
      const { rows, cols } = game.level;
      const [lookOf, pointed] = [looks(game, state), pointers(state, cellOf)];
      if (!isSameOcean) fill(banner);
      grid.draw({ rows, cols, hasLetters: game.has_letters }, (cell) => pointed(lookOf(cell), cell));
      for (const action of [played, hint]) if (action) grid.reveal(cellOf(action));
      fill(grid.lines, state.secrets?.ships.map(placed));
      status.show(game);
      fill(figures, figuresOf(game.view.stats));
      fill(caption, overlay && heatCaption(overlay));
      if (state.isNew && game.events.length > 0) land(game.view.shots.slice(-1));
    },
    press: grid.steer,
  };
}

/** @type {GameModule<Battleship.Kind>} */
export default {
  createBoard,
  cover: () => html("img", { src: art("cover-battleship.svg"), alt: "" }),
  featured: { label: "Battleship duel", detail: "Computer or friend", href: "#/duel" },
  links: [
    { label: "Duel", href: "#/duel" },
    { label: "Match", href: "#/match" },
    { label: "Assistant", href: "#/assistant" },
    { label: "Editor", href: "#/editor/ocean" },
  ],
};
