// Encounter's board: the scene, the sheet of qualities and a small map.
import { animate, button, createGauge, enable, fill, html, icon, svg } from "../dom.js";
import { portrait } from "../portrait.js";
import { createScene, nameOf, SIDES } from "./encounter-scene.js";
import { createSheet } from "./encounter-sheet.js";

/** @import { Adjusted, Board, BoardState, Controls, Encounter, Game, GameModule, Sums } from "#types" */

/**
 * The house, with each area's sums: yours against his.
 * @param {Game<Encounter.Kind>} game
 * @param {Sums} yours
 */
function floorPlan(game, yours) {
  const { level, view, extras } = game;
  const [cols, rows] = [0, 1].map((axis) => 1 + Math.max(...extras.floor_plan.map((place) => place[axis])));
  const places = new Map(level.areas.map(({ name }, index) => [name, extras.floor_plan[index]]));
  const doors = level.areas.flatMap(({ name, doors }) =>
    doors.map((to) => {
      const [x1, y1, x2, y2] = [name, to].flatMap((end) => places.get(end) ?? []).map((place) => place + 0.5);
      return svg("line", { x1, y1, x2, y2 });
    }),
  );
  const rooms = level.areas.map(({ name, favours }, index) => {
    const [own, his] = [yours.by_area[index], extras.foreign.by_area[index]];
    const [sign, tone] = own === his ? ["=", ""] : own > his ? [">", "good"] : ["<", "bad"];
    const present = SIDES.filter((side) => view[side].area === name);
    const room = html(
      "div",
      { class: `room ${present.join(" ")}`, title: `Favours ${favours.join(" and ") || "nothing"}` },
      html("b", {}, name),
      html("span", {}, favours.map((quality) => quality.slice(0, 3)).join(" + ") || "nothing"),
      favours.length > 0 && html("b", tone, `${own} ${sign} ${his}`),
      present.map((side) => html("b", side, `● ${side === "player" ? "You" : nameOf(game, side)}`)),
    );
    room.style.gridArea = `${extras.floor_plan[index][1] + 1} / ${extras.floor_plan[index][0] + 1}`;
    return room;
  });
  const lines = svg("svg", { viewBox: `0 0 ${cols} ${rows}`, preserveAspectRatio: "none", "aria-hidden": true }, doors);
  const sheet = html("div", "plan-sheet", lines, rooms);
  sheet.style.setProperty("--cols", String(cols));
  return sheet;
}

/**
 * @param {Controls} controls
 * @returns {Board<Encounter.Kind>}
 */
function createBoard(controls) {
  /** @type {BoardState<Encounter.Kind>} */
  let state;
  /** @type {Adjusted | undefined} */
  let draft;
  const area = createScene((to) => controls.play(`go ${to}`, "click"));
  const sheet = createSheet(controls, redraft);
  const [turns, hunts] = [createGauge("Turns left"), html("p", "bad slot")];
  const plan = html("div", {
    class: "plan",
    role: "group",
    tabindex: 0,
    "aria-label": "The house: your sum in each area against his",
  });
  const wait = button([icon("wait"), "Wait"], () => controls.play("wait", "click"));
  const apply = button([icon("check"), "Reallocate"], () => draft && controls.play(draft.action, "click"), {
    class: "primary",
  });
  const reset = button("Reset", () => redraft(undefined));
  const [actions, reminder] = [html("div", "row tools slot"), html("p", "faint slot")];

  /** @param {Adjusted | undefined} next */
  function redraft(next) {
    draft = next;
    sheet.show(state, draft);
    fill(plan, floorPlan(state.game, draft?.sums ?? state.game.extras.player));
    fill(reminder, draft && "This is a preview. Reallocate takes your turn; anything else drops it.");
    for (const control of [apply, reset]) enable(control, Boolean(draft));
  }

  return {
    stage: html("div", "stack", area.element, html("div", "card stack", sheet.element, actions, reminder)),
    status: html(
      "div",
      "card stack",
      turns.element,
      hunts,
      plan,
      html("p", "faint", "Each area shows the qualities that count there, and your sum of them against his."),
    ),
    show(next) {
      const isSameTurn = JSON.stringify(state?.game.view) === JSON.stringify(next.game.view) && next.isLive;
      state = next;
      const { level, view, events } = state.game;
      area.draw(state, state.isNew ? events.find((event) => event.type === "engagement") : undefined);
      turns.set(level.turns - view.turn, level.turns);
      fill(hunts, level.hunts && `${nameOf(state.game, "foreign")} hunts you where you are weaker.`);
      if (actions.hasChildNodes() !== state.isLive) fill(actions, state.isLive && [wait, apply, reset]);
      redraft(isSameTurn ? draft : undefined);
      if (state.isNew) animate(plan.querySelector(".room.foreign"), [{ scale: 1.18 }, { scale: 1 }], 380);
    },
    press(key) {
      const doors = state.game.level.areas.find(({ name }) => name === state.game.view.player.area)?.doors;
      const door = doors?.[Number(key) - 1];
      if (key === "Enter" && draft && document.activeElement?.matches("input")) {
        apply.click();
        return true;
      }
      if (!state.isLive || (key !== "w" && !door)) return false;
      controls.play(door ? `go ${door}` : "wait", "click");
      return true;
    },
  };
}

/** @type {GameModule<Encounter.Kind>} */
export default {
  createBoard,
  keys: "1 to 9 go through a door, W waits, and Enter on a slider reallocates. The small map follows the sliders.",
  cover: () => html("div", "duel", portrait("knight", "", true), portrait("rogue", "")),
};
