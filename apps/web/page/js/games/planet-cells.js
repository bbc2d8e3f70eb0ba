// How Strange Planet's cells look, in play and in the editor.
import { count, svg } from "../dom.js";
import { byCell, cellOf, keyOf, pointers } from "../grid.js";

/** @import { BoardState, Cell, Planet } from "#types" */
/** @import { Look } from "../grid.js" */

/** @type {Record<string, string>} */
export const DIRECTIONS = { L: "left", U: "up", D: "down", R: "right" };
/** @type {Record<string, string>} */
const TERRAIN = { P: "plain", S: "swamp", M: "mountain", V: "volcano" };

/**
 * Bare ground, to which `add` adds what is on it.
 * @param {string} letter
 * @param {Cell} cell
 * @returns {Look}
 */
export function ground(letter, { row, col }) {
  const terrain = TERRAIN[letter];
  const decoration = (row * 7 + col * 3) % 5 === 0 ? ["pebbles ground"] : [];
  const classes = ["land", { P: "", S: "swamp" }[letter] ?? "rock"];
  return { label: terrain, classes, sprites: letter === "P" ? decoration : [`${terrain} ground`] };
}

/**
 * @param {Look} look
 * @param {string} words
 * @param {string[]} sprites
 */
export function add(look, words, ...sprites) {
  look.label += `, ${words}`;
  look.sprites.push(...sprites);
}

/** @param {Cell[][]} routes */
export function routeLines(routes) {
  /** @param {Cell[]} route */
  const path = (route) => {
    // A step that is walked both ways is drawn once, or its dots would blur.
    const steps = route
      .slice(1)
      .map((to, index) => [route[index], to].map(({ row, col }) => `${col + 0.5} ${row + 0.5}`).sort());
    return [...new Set(steps.map(([from, to]) => `M${from}L${to}`))].join("");
  };
  return routes.map((route) => svg("path", { class: "route", d: path(route) }));
}

/**
 * @param {BoardState<Planet.Kind>} state
 * @param {{ showsPatrols: boolean, isMarking: boolean }} options
 * @returns {(cell: Cell) => Look}
 */
export function looks(state, { showsPatrols, isMarking }) {
  const { game, secrets, overlay, marks = [], hint, played, isLive } = state;
  const { level, view, extras } = game;
  const [goblins, volcanoes, clues] = [byCell(view.goblins), byCell(view.volcanoes), byCell(extras.counts)];
  const [trodden, sprung, traps] = [byCell(view.trodden), byCell(view.sprung), byCell(secrets?.traps)];
  const [safe, trapped, exits] = [byCell(overlay?.safe), byCell(overlay?.trapped), byCell(isLive ? extras.exits : [])];
  const flags = byCell(marks.map(([row, col]) => ({ row, col })));
  const zones = byCell([...extras.zones].sort((a, b) => b.countdown - a.countdown));
  const patrolled = byCell(showsPatrols ? extras.routes.flat() : []);
  /** @param {string | null} [action] */
  const exitOf = (action) => extras.exits.find((exit) => exit.action === action);
  const pointed = pointers(state, (action) => (state.isPuzzle ? cellOf(action) : exitOf(action)));

  return (cell) => {
    const key = keyOf(cell);
    const look = ground(level.terrain[cell.row][cell.col], cell);
    const [clue, goblin, volcano, zone] = [clues.get(key), goblins.get(key), volcanoes.get(key), zones.get(key)];
    const [isPlayer, isSpaceship] = [key === keyOf(view), key === keyOf(level.spaceship)];
    if (zone?.countdown === 1) add(look, "lava after your next step", "danger ground");
    else if (zone) add(look, `lava in ${zone.countdown} steps`, "zone ground");
    if (trodden.has(key) && !clue) add(look, "goblin tracks", "tracks ground");
    if (patrolled.has(key)) add(look, "on a patrol");
    if (isSpaceship) add(look, "the spaceship", "rocket");
    if (sprung.has(key)) add(look, "a sprung trap", isPlayer ? "sprung underfoot" : "sprung");
    else if (traps.has(key)) add(look, "a trap", "trap");
    else if (trapped.has(key)) add(look, "proved trapped", "trapped");
    else if (safe.has(key) && !isSpaceship) add(look, "proved safe", "safe");
    if (flags.has(key) && !clue) add(look, "marked", "flag");
    if (goblin && showsPatrols)
      add(
        look,
        `a goblin, going ${DIRECTIONS[goblin.next]}`,
        "goblin actor goblin",
        `step actor turned-${goblin.next}`,
      );
    else if (goblin) add(look, "a goblin", "goblin actor goblin");
    if (isPlayer) add(look, "you", "astronaut actor you");
    if (volcano) {
      add(look, `erupts in ${count(volcano.countdown, "step")}`);
      look.badge = String(volcano.countdown);
    }
    if (clue) {
      add(look, `${count(clue.traps_near, "trap")} near`);
      look[isPlayer || goblin || sprung.has(key) ? "badge" : "text"] = String(clue.traps_near);
    }
    for (const [kind, exit] of Object.entries({ played: exitOf(played), hinted: exitOf(hint) }))
      if (exit && keyOf(exit) === key) look.sprites.push(`move move ${kind} turned-${exit.action}`);
    look.classes.push(
      clue && "visited",
      Boolean(clue?.traps_near) && "near",
      zone && (zone.countdown === 1 ? "danger" : "zone"),
    );
    look.classes.push(exits.has(key) && !isMarking && "exit", (exits.has(key) || isMarking) && "open");
    return pointed(look, cell);
  };
}
