// Strange Planet's board.
import { animate, art, button, count, createGauge, enable, fill, html, icon } from "../dom.js";
import { ARROWS, createGrid, keyOf } from "../grid.js";
import { alertPlayer, announce } from "../shell.js";
import { DIRECTIONS, looks, routeLines } from "./planet-cells.js";

/** @import { Board, BoardState, Cell, Controls, GameModule, Planet } from "#types" */

/** @type {Record<string, string>} */
const STEPS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const BLOWS = ["goblin_fought", "trap_sprung", "goblin_attacked", "goblin_trapped", "player_burned", "goblin_burned"];

/**
 * The part of a map to show: all of it, or as much around `centre` as can be read.
 * @param {{ rows: number, cols: number }} size
 * @param {Cell} centre
 */
function extentOf(size, centre) {
  const [rows, cols] = [Math.min(size.rows, 17), Math.min(size.cols, innerWidth < 700 ? 14 : 23)];
  /** @type {(middle: number, shown: number, whole: number) => number} */
  const first = (middle, shown, whole) => Math.max(0, Math.min(middle - (shown >> 1), whole - shown));
  return { row: first(centre.row, rows, size.rows), col: first(centre.col, cols, size.cols), rows, cols };
}

/**
 * @param {Controls} controls
 * @returns {Board<Planet.Kind>}
 */
function createBoard(controls) {
  /** @type {BoardState<Planet.Kind>} */
  let state;
  /** @type {Cell} */
  let centre;
  const options = { showsPatrols: true, isMarking: false };

  const grid = createGrid("The map", (cell, event) => {
    const exit = state.game.extras.exits.find((exit) => keyOf(exit) === keyOf(cell));
    if (!state.isLive) return;
    if (options.isMarking || event.type === "contextmenu") {
      controls.mark(cell, !state.marks?.some(([row, col]) => row === cell.row && col === cell.col));
    } else if (exit) controls.play(exit.action, "click");
    else if (keyOf(cell) !== keyOf(state.game.view))
      alertPlayer("Choose a dotted cell beside you to walk, or Mark to flag a trap.");
  });

  /** @param {"showsPatrols" | "isMarking"} option */
  function toggle(option) {
    options[option] = !options[option];
    centre = state.game.view;
    draw();
    if (option !== "isMarking" || !options.isMarking) return;
    grid.point(centre);
    grid.at(centre)?.focus({ preventScroll: true });
    announce("Arrows now look around the map, and Enter marks a cell.");
  }

  /**
   * @param {string} key An arrow.
   * @param {"click" | "key"} by
   */
  function go(key, by) {
    const { level, extras } = state.game;
    if (options.isMarking) {
      const [{ row, col }, [down, right]] = [grid.cursor(), ARROWS[key]];
      centre = {
        row: Math.max(0, Math.min(row + down, level.rows - 1)),
        col: Math.max(0, Math.min(col + right, level.cols - 1)),
      };
      draw();
      grid.point(centre);
      grid.at(centre)?.focus({ preventScroll: true });
    } else if (by === "key" || extras.exits.some((exit) => exit.action === STEPS[key])) controls.play(STEPS[key], by);
  }

  const [oxygen, hp, counts] = [createGauge("Oxygen"), createGauge("HP"), html("div", "row spread")];
  const arrows = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"].map((key) => {
    const word = DIRECTIONS[STEPS[key]];
    return { key, word, element: button(icon("arrow", word), () => go(key, "click"), { "data-repeats": true }) };
  });
  const marking = button([icon("flag"), "Mark"], () => toggle("isMarking"), {
    title: "Look around, and flag cells (M)",
  });
  const patrols = button([icon("route"), "Patrols"], () => toggle("showsPatrols"), {
    title: "Routes and next steps (P)",
  });
  const pad = html("div", "pad slot");
  const status = html(
    "div",
    "card stack",
    oxygen.element,
    hp.element,
    counts,
    pad,
    html("div", "row tools", marking, patrols),
  );

  function draw() {
    const { level, view, extras } = state.game;
    const lookOf = looks(state, options);
    grid.draw(extentOf(level, centre), lookOf);
    fill(grid.lines, options.showsPatrols && routeLines(extras.routes));
    oxygen.set(view.oxygen, level.oxygen);
    hp.set(view.hp, level.hp);
    fill(
      counts,
      html("b", view.traps_near ? "bad" : "", `${count(view.traps_near, "trap")} near you`),
      html("span", "faint", `Round ${view.round}`),
    );
    marking.ariaPressed = String(options.isMarking);
    patrols.ariaPressed = String(options.showsPatrols);
    if (pad.hasChildNodes() !== state.isLive) fill(pad, state.isLive && arrows.map(({ element }) => element));
    for (const { key, word, element } of arrows) {
      const exit = extras.exits.find((exit) => exit.action === STEPS[key]);
      enable(element, Boolean(exit) || options.isMarking);
      element.ariaLabel = options.isMarking ? `Look ${word}` : `Go ${word}${exit ? `: ${lookOf(exit).label}` : ""}`;
    }
  }

  /** @param {Planet.Event} event */
  function enact(event) {
    const { type } = event;
    const at = "at" in event ? event.at : event.to;
    if (type === "moved" || type === "goblin_moved") {
      const { from } = event;
      const away = `${100 * (from.col - at.col)}% ${100 * (from.row - at.row)}%`;
      for (const actor of grid.at(at)?.querySelectorAll(type === "moved" ? ".you" : ".actor:not(.you)") ?? []) {
        animate(actor, [{ translate: away }, { translate: "0 0" }], 180, type === "moved" ? 0 : 90);
      }
    } else if (type === "goblin_blocked") {
      animate(
        grid.at(at)?.querySelector(".goblin"),
        [{ rotate: "-14deg" }, { rotate: "14deg" }, { rotate: "0deg" }],
        260,
      );
    } else if (type === "eruption") {
      const zone = state.game.extras.zones.filter(
        ({ row, col }) => Math.max(Math.abs(row - at.row), Math.abs(col - at.col)) === 1,
      );
      for (const cell of [at, ...zone]) grid.flash(cell, "flame", cell === at ? 100 : 200);
    } else if (BLOWS.includes(type)) grid.flash(at, "burst", 150);
  }

  return {
    stage: grid.element,
    status,
    show(next) {
      if (!state || keyOf(next.game.view) !== keyOf(state.game.view)) centre = next.game.view;
      state = next;
      draw();
      if (state.isNew) state.game.events.forEach(enact);
      if (state.isNew && state.game.status === "won") grid.flash(state.game.view, "rocket", 300);
    },
    press(key) {
      if (key === "m" || (key === "Escape" && options.isMarking)) toggle("isMarking");
      else if (key === "p") toggle("showsPatrols");
      else if (STEPS[key] && (state.isLive || options.isMarking)) go(key, "key");
      else return false;
      return true;
    },
  };
}

/** @type {GameModule<Planet.Kind>} */
export default {
  createBoard,
  keys: "Arrows or HJKL walk, P shows patrols and O safe cells. To mark a cell, right-click it, or turn Mark on with M, which also lets you look around.",
  cover: () => html("img", { src: art("cover-planet.svg"), alt: "" }),
  links: [{ label: "Map editor", href: "#/editor" }],
};
