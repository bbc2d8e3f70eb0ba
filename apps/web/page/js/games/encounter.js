// Encounter's board: the scene, the plan of the house and the sheet of qualities.
import { animate, createGauge, fill, html } from "../dom.js";
import { portrait } from "../portrait.js";
import { createPlan } from "./encounter-plan.js";
import { createScene, nameOf } from "./encounter-scene.js";
import { createSheet } from "./encounter-sheet.js";

/** @import { Board, BoardState, Controls, Encounter, GameModule } from "#types" */

const KEY_TO_SUMS = "“sta + pat” is stamina plus patience. “40 < 60” means that you have 40 in them, and he has 60.";

/**
 * @param {Controls} controls
 * @returns {Board<Encounter.Kind>}
 */
function createBoard(controls) {
  /** @type {BoardState<Encounter.Kind>} */
  let state;
  const doors = () => state.game.level.areas.find(({ name }) => name === state.game.view.player.area)?.doors ?? [];
  /** @param {() => string | undefined} door */
  const walk = (door) => controls.play(() => (doors().includes(door() ?? "") ? `go ${door()}` : undefined));
  const [scene, plan] = [createScene((to) => walk(() => to)), createPlan((to) => walk(() => to))];
  const sheet = createSheet(controls, drawPreview);
  const [turns, goal, caption] = [createGauge("Turns left"), html("p", "goal"), html("p", "faint")];
  const reallocate = () => controls.play(sheet.action);

  function drawPreview() {
    const draft = sheet.draft();
    plan.draw(state, draft?.sums ?? state.game.extras.player);
    fill(caption, draft ? "This is a preview. Reallocate takes your turn; any other move drops it." : KEY_TO_SUMS);
    controls.refresh();
  }

  return {
    stage: html("div", "house", scene.element, plan.element, sheet.element),
    status: html("div", {}, goal, turns.element),
    caption,
    commands: [
      {
        label: "Wait",
        icon: "wait",
        key: "w",
        place: "main",
        isMove: true,
        isEnabled: () => state.isLive,
        act: () => controls.play(() => "wait"),
      },
      { label: "Reallocate", icon: "check", place: "main", isMove: true, isEnabled: sheet.isChanged, act: reallocate },
      { label: "Reset", icon: "close", place: "main", isMove: true, isEnabled: sheet.isChanged, act: sheet.reset },
    ],
    keys: [
      ["1 to 9", "Go through a door"],
      ["Enter", "On a slider, reallocate"],
    ],
    show(next) {
      const isSameTurn = JSON.stringify(state?.game.view) === JSON.stringify(next.game.view) && next.isLive;
      state = next;
      const { game, isNew } = state;
      scene.draw(state, isNew ? game.events.find((event) => event.type === "engagement") : undefined);
      turns.set(game.level.turns - game.view.turn, game.level.turns);
      fill(goal, game.goal, game.level.hunts && html("span", "bad", ` ${nameOf(game, "foreign")} hunts you.`));
      sheet.show(state, isSameTurn);
      if (isNew) animate(plan.element.querySelector(".room.foreign"), [{ scale: 1.12 }, { scale: 1 }], 380);
    },
    press(key) {
      if (key === "Enter" && document.activeElement?.matches("input")) reallocate();
      else if (/^[1-9]$/.test(key)) walk(() => doors()[Number(key) - 1]);
      else return false;
      return true;
    },
  };
}

/** @type {GameModule<Encounter.Kind>} */
export default {
  createBoard,
  cover: () => html("div", "duel", portrait("knight", "", true), portrait("rogue", "")),
};
