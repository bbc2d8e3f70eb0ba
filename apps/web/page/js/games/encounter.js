// Encounter's board: the scene, the sheet of qualities and a small map.
import { animate, button, createGauge, enable, fill, html, icon, svg } from "../dom.js";
import { createScene, nameOf, SIDES } from "./encounter-scene.js";
import { createSheet } from "./encounter-sheet.js";

/** @import { Adjusted, Board, Controls, Encounter, Engagement, Game, GameModule, Scene, Sums } from "#types" */

/**
 * The house, with each area's sums: yours against his.
 * @param {Game<Encounter>} game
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
 * @returns {Board<Encounter>}
 */
function createBoard(controls) {
  /** @type {Scene<Encounter>} */
  let scene;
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
    sheet.show(scene, draft);
    fill(plan, floorPlan(scene.game, draft?.sums ?? scene.game.extras.player));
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
      const isSameTurn = JSON.stringify(scene?.game.view) === JSON.stringify(next.game.view) && next.isLive;
      scene = next;
      const { level, view, events } = scene.game;
      const engagement = events.find((event) => scene.isNew && event.type === "engagement");
      area.draw(scene, /** @type {Engagement | undefined} */ (engagement));
      turns.set(level.turns - view.turn, level.turns);
      fill(hunts, level.hunts && `${nameOf(scene.game, "foreign")} hunts you where you are weaker.`);
      if (actions.hasChildNodes() !== scene.isLive) fill(actions, scene.isLive && [wait, apply, reset]);
      redraft(isSameTurn ? draft : undefined);
      if (scene.isNew) animate(plan.querySelector(".room.foreign"), [{ scale: 1.18 }, { scale: 1 }], 380);
    },
    press(key) {
      const doors = scene.game.level.areas.find(({ name }) => name === scene.game.view.player.area)?.doors;
      const door = doors?.[Number(key) - 1];
      if (key === "Enter" && draft && document.activeElement?.matches("input")) {
        apply.click();
        return true;
      }
      if (!scene.isLive || (key !== "w" && !door)) return false;
      controls.play(door ? `go ${door}` : "wait", "click");
      return true;
    },
  };
}

/** @param {string} action */
function inWords(action) {
  const [verb, ...rest] = action.split(" ");
  const qualities = ["concentration", "stamina", "intelligence", "patience", "strength"];
  const held = rest.map((value, index) => `${qualities[index]} ${value}`).filter((words) => !words.endsWith(" 0"));
  return { go: `go to the ${rest.join(" ")}`, set: `reallocate to ${held.join(", ")}` }[verb] ?? action;
}

/** @type {GameModule<Encounter>} */
export const encounter = {
  createBoard,
  inWords,
  rules: [
    "Bring the foreign character down to the limit before your turns run out. Each turn you go through a door, wait, or move the sliders and reallocate your points.",
    "Then he walks at random or, half the time, stays and puts all his points in what his area favours. His walking in on you cancels your reallocation.",
    "When you meet, whoever has more in the qualities that the area favours takes half of what the other has in them, and you land in a random other area. So strike just after he walks, while his points are arranged for elsewhere.",
    "The small map shows your sum in each area against his, and follows the sliders.",
  ],
  legend: [],
  keys: "1 to 9 go through a door, W waits, and Enter on a slider reallocates.",
};
