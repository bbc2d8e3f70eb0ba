// Battleship's board.
import { animate, art, fill, html } from "../dom.js";
import { byCell, cellOf, createGrid, keyOf, pointers } from "../grid.js";
import { createFleetStatus, heatCaption, labelsCommand, looks, shipInWords } from "./battleship-chart.js";
import { placed } from "./battleship-ships.js";

/** @import { Battleship, Board, BoardState, Cell, Controls, GameModule } from "#types" */

const BANNER_MS = 1500;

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
  const [status, figures] = [createFleetStatus(), html("dl", "card figures")];
  const [caption, banner] = [html("p", "faint slot"), html("p", { class: "banner slot", "aria-hidden": true })];
  let bannerTimer = 0;

  /** @param {Battleship.Event} event */
  function enact(event) {
    grid.reveal(event);
    grid.flash(event, event.type === "miss" ? "miss" : "burst");
    if (event.type !== "sunk") return;
    fill(banner, event.ship ? `${event.ship} sunk!` : `You sank ${shipInWords(event)}!`);
    animate(banner, [{ scale: "1 0" }, { scale: "1 1" }], 180);
    clearTimeout(bannerTimer);
    bannerTimer = setTimeout(() => fill(banner), BANNER_MS);
  }

  return {
    stage: html("div", "ocean", grid.element, banner),
    status: status.element,
    caption,
    details: figures,
    commands: [grid.zoom, labelsCommand(() => state.game.has_letters)],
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
      grid.draw({ row: 0, col: 0, rows, cols, hasLetters: game.has_letters }, (cell) => pointed(lookOf(cell), cell));
      for (const action of [played, hint]) if (action) grid.reveal(cellOf(action));
      fill(grid.lines, state.secrets?.ships.map(placed));
      status.show(game);
      fill(figures, figuresOf(game.view.stats));
      fill(caption, overlay && heatCaption(overlay));
      if (state.isNew) game.events.forEach(enact);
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
