// Strange Planet's board.
import { animate, art, button, count, createGauge, enable, fill, html, icon } from "../dom.js";
import { ARROWS, createGrid, keyOf } from "../grid.js";
import { alertPlayer, announce } from "../shell.js";
import { DIRECTIONS, looks, routeLines } from "./planet-cells.js";

/** @import { Board, BoardState, Cell, Controls, GameModule, Planet } from "#types" */

/** @type {Record<string, string>} */
const STEPS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const BLOWS = ["goblin_fought", "trap_sprung", "goblin_attacked", "goblin_trapped", "player_burned", "goblin_burned"];

/** A larger map is drawn around the player, in steps, so that the cells are not made afresh at every move. */
const [MOST_DRAWN, DRAWN_STEP] = [48, 8];

/**
 * @param {{ rows: number, cols: number }} size
 * @param {Cell} centre
 */
function extentOf(size, centre) {
  const [rows, cols] = [Math.min(size.rows, MOST_DRAWN), Math.min(size.cols, MOST_DRAWN)];
  /** @type {(middle: number, shown: number, whole: number) => number} */
  const first = (middle, shown, whole) =>
    Math.max(0, Math.min(middle - (middle % DRAWN_STEP) - (shown >> 1), whole - shown));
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

  /** @param {Cell} cell */
  function stepTo(cell) {
    const exit = state.game.extras.exits.find((exit) => keyOf(exit) === keyOf(cell));
    if (!exit && keyOf(cell) !== keyOf(state.game.view)) alertPlayer("To walk, choose a dotted cell beside you.");
    return exit?.action;
  }

  const grid = createGrid(
    "The map",
    (cell, event) => {
      const isMarked = state.marks?.some(([row, col]) => row === cell.row && col === cell.col);
      if (!state.isLive) return;
      if (state.isPuzzle) controls.play(() => `${cell.row} ${cell.col}`);
      else if (options.isMarking || event.type === "contextmenu") controls.mark?.(cell, !isMarked);
      else controls.play(() => stepTo(cell));
    },
    controls.refresh,
  );

  /** @param {Cell} cell */
  function lookAt(cell) {
    centre = cell;
    draw();
    grid.reveal(centre);
    if (!options.isMarking) return;
    grid.point(centre);
    grid.at(centre)?.focus({ preventScroll: true });
  }

  /** @param {"showsPatrols" | "isMarking"} option */
  function toggle(option) {
    options[option] = !options[option];
    lookAt(state.game.view);
    controls.refresh();
    if (options.isMarking) announce("Arrows now look around the map, and Enter marks a cell.");
  }

  /** @param {string} key An arrow. */
  function go(key) {
    if (!options.isMarking) return controls.play(() => STEPS[key]);
    const [{ row, col }, [down, right], { rows, cols }] = [grid.cursor(), ARROWS[key], state.game.level];
    lookAt({ row: Math.max(0, Math.min(row + down, rows - 1)), col: Math.max(0, Math.min(col + right, cols - 1)) });
  }

  const [oxygen, hp] = [createGauge("Oxygen"), createGauge("HP")];
  const needed = html("span");
  const [near, round, caption] = [html("b"), html("span", "faint"), html("p", "faint slot")];
  const arrows = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"].map((key) => {
    const word = DIRECTIONS[STEPS[key]];
    return { key, word, element: button(icon("arrow", word), () => go(key), { "data-repeats": true }) };
  });

  function draw() {
    const { level, view, extras } = state.game;
    const lookOf = looks(state, options);
    grid.draw(extentOf(level, centre), lookOf);
    fill(grid.lines, options.showsPatrols && routeLines(extras.routes));
    oxygen.set(view.oxygen, level.oxygen);
    needed.className = (extras.oxygen_needed ?? 0) > view.oxygen ? "slot bad" : "slot faint";
    fill(needed, extras.oxygen_needed !== null && `Shortest way needs ${extras.oxygen_needed}`);
    hp.set(view.hp, level.hp);
    near.className = view.traps_near ? "bad" : "";
    const sprung = extras.sprung_near > 0 && ` (${extras.sprung_near} sprung)`;
    fill(near, `${count(view.traps_near + extras.sprung_near, "trap")} near you`, sprung);
    fill(round, `Round ${view.round}`);
    const isFlagging = options.isMarking && !state.isPuzzle;
    fill(caption, isFlagging ? "Choose a cell to flag it. Press Mark again to walk on." : state.overlay?.caveat);
    for (const { key, word, element } of arrows) {
      const exit = extras.exits.find((exit) => exit.action === STEPS[key]);
      element.hidden = Boolean(state.isPuzzle);
      enable(element, state.isLive && (Boolean(exit) || options.isMarking));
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
    status: html("div", "supplies", oxygen.element, hp.element, needed, html("div", "row spread", near, round)),
    pad: html(
      "div",
      "pad",
      arrows.map(({ element }) => element),
    ),
    caption,
    commands: [
      {
        label: "Mark",
        icon: "flag",
        key: "m",
        place: "main",
        isShown: () => Boolean(controls.mark),
        isPressed: () => options.isMarking,
        act: () => toggle("isMarking"),
      },
      {
        label: "Patrols",
        icon: "route",
        key: "p",
        place: "menu",
        isPressed: () => options.showsPatrols,
        act: () => toggle("showsPatrols"),
      },
      grid.zoom,
    ],
    keys: [["Arrows, HJKL", "Walk. While Mark is on they look around, and Enter marks a cell"]],
    show(next) {
      const hasMoved = !state || keyOf(next.game.view) !== keyOf(state.game.view);
      state = next;
      // An answer is chosen as a cell to mark is.
      options.isMarking ||= Boolean(state.isPuzzle);
      if (hasMoved) lookAt(state.game.view);
      else draw();
      if (state.isNew) state.game.events.forEach(enact);
      if (state.isNew && state.game.status === "won") grid.flash(state.game.view, "rocket", 300);
    },
    press(key) {
      if (key === "Escape" && options.isMarking && !state.isPuzzle) toggle("isMarking");
      else if (STEPS[key]) go(key);
      else return false;
      return true;
    },
  };
}

/** @type {GameModule<Planet.Kind>} */
export default {
  createBoard,
  cover: () => html("img", { src: art("cover-planet.svg"), alt: "" }),
  links: [{ label: "Editor", href: "#/editor" }],
};
