// The two characters' qualities, with sliders that move together.
import { post } from "../api.js";
import { createBar, fill, html } from "../dom.js";
import { likeness, nameOf, SIDES } from "./encounter-scene.js";

/** @import { Adjusted, BoardState, Controls, Encounter } from "#types" */

/**
 * @param {Controls} controls
 * @param {(draft: Adjusted) => void} onDraft
 */
export function createSheet(controls, onDraft) {
  const element = html("div", "duel-sheet");
  /** @type {BoardState<Encounter.Kind>} */
  let state;
  /** @type {Adjusted["qualities"]} */
  let shown;
  /** Each change of one slider starts from what stood when it was taken up, so the others keep their proportions. */
  let held = { quality: "", from: [0] };
  let asking = new AbortController();
  const [heads, middle] = [SIDES.map((side) => html("div", `who ${side}`)), html("span", "middle faint")];
  /** @type {ReturnType<typeof createLine>[]} */
  let lines = [];

  /**
   * @param {Encounter.Quality} quality
   * @param {number} value
   */
  async function slide(quality, value) {
    if (held.quality !== quality) held = { quality, from: state.game.extras.order.map((each) => shown[each]) };
    asking.abort();
    asking = new AbortController();
    const asked = { ...held, value: Math.min(value, state.game.extras.player.total) };
    onDraft(await post(`${controls.path()}/adjustment`, asked, asking.signal));
  }

  /** @param {Encounter.Quality} quality */
  function createLine(quality) {
    /** @type {HTMLInputElement} */
    const slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": `Your ${quality}`,
      input: () => slide(quality, slider.valueAsNumber),
    });
    const [yours, his] = SIDES.map((side) => html("span", `number ${side}`));
    return { quality, slider, yours, his, label: html("span", "middle", quality), bar: createBar("foreign") };
  }

  /**
   * @param {BoardState<Encounter.Kind>} next
   * @param {Adjusted} [draft]
   */
  function show(next, draft) {
    state = next;
    const { level, view, extras } = state.game;
    if (!draft) {
      asking.abort();
      held.quality = "";
    }
    if (!lines.length) {
      lines = extras.order.map(createLine);
      fill(
        element,
        heads[0],
        middle,
        heads[1],
        lines.flatMap((line) => [line.yours, line.slider, line.label, line.bar.element, line.his]),
      );
    }
    shown = draft?.qualities ?? view.player.qualities;
    SIDES.forEach((side, index) => {
      const words = html(
        "div",
        {},
        html("b", {}, nameOf(state.game, side)),
        html("div", {}, `${extras[side].total} points`),
      );
      if (!draft) fill(heads[index], html("div", "frame", likeness(state.game, side)), words);
    });
    middle.textContent = `Down to ${level.defeat_at} points is defeat`;
    const favours = level.areas.find((area) => area.name === view.player.area)?.favours;
    for (const { quality, slider, yours, his, label, bar } of lines) {
      // Whole points make the arrow keys useful; the last stop is the whole sum.
      slider.max = String(Math.ceil(extras.player.total));
      if (quality !== held.quality) slider.value = String(shown[quality]);
      slider.disabled = !state.isLive;
      slider.setAttribute("aria-valuetext", `${shown[quality]}, against ${view.foreign.qualities[quality]}`);
      yours.textContent = String(shown[quality]);
      his.textContent = String(view.foreign.qualities[quality]);
      label.classList.toggle("counts", favours?.includes(quality));
      bar.set(view.foreign.qualities[quality] / extras.foreign.total);
    }
  }

  return { element, show };
}
