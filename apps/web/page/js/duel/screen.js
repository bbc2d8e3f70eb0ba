// Playing a duel: each stage that the application layer names has a screen of its own.
import { get } from "../api.js";
import { button, fill, html, icon } from "../dom.js";
import { onKeys } from "../keys.js";
import { announce, ignoreSecondClick, part } from "../shell.js";
import { connect } from "./connection.js";
import { firing } from "./firing.js";
import { welcome } from "./invitation.js";
import { placing } from "./placing.js";
import { reviewing } from "./review.js";

/** @import { DuelView, Screen, Side, Visit } from "#types" */
/** @import { Connection } from "./connection.js" */
/** @import { Stage } from "./frame.js" */

/**
 * @param {Connection} duel
 * @param {AbortSignal} signal
 * @returns {Stage}
 */
function handOver(duel, signal) {
  const { heading, name, side } = duel.view();
  const take = () => duel.showAs(side);
  onKeys(
    signal,
    (key) => key === "Enter" && take(),
    () => true,
  );
  const words = html("p", "faint", `${name}, go on when only you can see the screen.`);
  const go = button(`I am ${name}`, take, { class: "primary", title: "Key: Enter" });
  return {
    element: html("div", "card stack narrow hand-over", icon("eye"), html("h1", {}, heading), words, go),
    show() {},
  };
}

/**
 * @param {DuelView} first
 * @param {string} key The save, or a guest's token.
 * @param {AbortSignal} signal
 * @returns {Promise<Screen>}
 */
export async function playDuel(first, key, signal) {
  const content = html("div", "duel");
  /** @type {Side | undefined} */
  let reviewed;
  /** @type {{ name: string, leaving: AbortController, stage?: Stage } | undefined} */
  let current;
  let lastTold = "";
  const duel = connect(first, key, signal, draw);
  signal.addEventListener("abort", () => current?.leaving.abort());

  /** @param {Side} [side] */
  function review(side) {
    reviewed = side;
    return draw();
  }

  /** @returns {[name: string, create: (signal: AbortSignal) => Stage | Promise<Stage>]} */
  function stageNow() {
    const [{ stage, side }, sideReviewed] = [duel.view(), reviewed];
    if (sideReviewed) return ["review", (signal) => reviewing(duel, sideReviewed, signal, () => review())];
    if (stage === "hand_over") return [`${stage} ${side}`, (signal) => handOver(duel, signal)];
    if (stage === "placing") return [`${stage} ${side}`, (signal) => placing(duel, signal)];
    return [`firing ${side}`, (signal) => firing(duel, signal, review)];
  }

  async function draw() {
    const { heading, news } = duel.view();
    const [[name, create], told] = [stageNow(), [...news, heading].join(" ")];
    if (told !== lastTold) announce(told);
    lastTold = told;
    // A player in another tab sees when it is their turn.
    document.title = `${heading} · Fogbound`;
    if (current?.name !== name) {
      current?.leaving.abort();
      /** @type {NonNullable<typeof current>} */
      const next = { name, leaving: new AbortController() };
      current = next;
      try {
        next.stage = await create(next.leaving.signal);
      } catch (error) {
        // The next change, or the next press, then tries again.
        if (current === next) current = undefined;
        throw error;
      }
      if (current !== next) return;
      fill(content, next.stage.element);
      ignoreSecondClick();
      if (!document.querySelector("dialog")) part("main").focus({ preventScroll: true });
    }
    current.stage?.show();
  }

  await draw();
  // A dialog lives in the screen, which is not on show yet.
  setTimeout(() => signal.aborted || welcome(duel));
  return { title: first.heading, content };
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function joinDuel({ parts: [token], signal }) {
  return playDuel(await get(`/duels/${token}`, signal), token, signal);
}
