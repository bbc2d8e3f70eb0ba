// What the play screen knows, and how that changes. It touches no part of the page.
import { persistently } from "../persistently.js";
import { connect } from "./connection.js";

/** @import { Api, Controls, Hint, Line, Order, Stars, Table } from "#types" */

/**
 * @typedef {object} Listener
 * @property {(isNew?: boolean) => void} draw `isNew` is for a move that has only just been made.
 * @property {(before: Table, order?: Order["order"]) => void} tell There is a new view, which has been drawn.
 * @property {(stars: Stars) => void} award The stars have come.
 * @property {(error: Error) => void} warn The server is away.
 */

/**
 * @param {Table} first
 * @param {Api} api
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function createPlayState(first, api, signal, { draw, tell, award, warn }) {
  const table = connect(first, api, signal, onChange);
  const { view } = table;
  /** @type {Promise<unknown> | undefined} */
  let hintComing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  let guardedUntil = performance.now() + first.guard_ms;

  const state = {
    table,
    /** @type {Hint | undefined} */
    hint: undefined,
    /** @type {unknown} It stays on show until the next one comes, so that the board does not blink. */
    overlay: undefined,
    wantsOverlay: false,
    /** @type {Stars | undefined} They come a moment after the end of a single game. */
    stars: undefined,
    /** Whether the last move's game is on show, in place of the next player's. */
    showsLast: false,
    /** @type {Line} */
    line: {},
    redraw: () => draw(),
    game: () => (state.showsLast && view().last) || view().game,
    isLive: () => view().stage === "moving" && !state.showsLast,
    isPaused: () => pause !== undefined,
    endPause,
    giveHint,
    followHint,
    toggleOverlay,
    swallowsEnter,
    liftGuard: () => {
      guardedUntil = 0;
    },
    /** @type {Controls["play"]} */
    play: (choose) =>
      table.inTurn(async () => {
        const action = state.isLive() && (await choose());
        if (action) await table.order({ order: "play", action });
      }),
  };

  /** @type {Listener["tell"]} */
  function onChange(before, order) {
    const hasMoved = view().moves !== before.moves;
    if (order !== "assist" && (hasMoved || view().version !== before.version)) {
      state.hint = undefined;
      if (state.wantsOverlay) fetchOverlay();
      fetchStars();
    }
    if (hasMoved) state.showsLast = Boolean(order && view().last);
    if (hasMoved || !state.isPaused()) startPause();
    if (before.stage !== view().stage) guardedUntil = performance.now() + view().guard_ms;
    draw(view().moves > before.moves && Boolean(order || !view().allows.onlookers));
    tell(before, order);
  }

  function startPause() {
    clearTimeout(pause);
    pause = state.showsLast || view().awaits_computer ? setTimeout(endPause, view().pause_ms) : undefined;
  }

  async function endPause() {
    if (!state.isPaused() || signal.aborted) return;
    clearTimeout(pause);
    pause = undefined;
    if (view().awaits_computer) {
      const play = () => table.inTurn(() => view().awaits_computer && table.order({ order: "computer" }));
      await persistently(play, signal, warn);
    } else {
      state.showsLast = false;
      guardedUntil = performance.now() + view().guard_ms;
      draw();
      tell(view());
    }
  }

  /**
   * Enter ends a pause. One that comes just too late, or is held, must not be the next person's move.
   * @param {boolean} isHeld
   */
  function swallowsEnter(isHeld) {
    const isFree = state.isLive() && performance.now() >= guardedUntil;
    if (!view().guard_ms || !view().game || isFree) return false;
    guardedUntil = performance.now() + view().guard_ms;
    if (!isHeld) endPause();
    return true;
  }

  const noteHelp = async () => view().game?.assisted || (await table.order({ order: "assist" }));

  async function fetchOverlay() {
    const answer = state.isLive() ? await api.get(`${table.path()}/overlay`, signal) : undefined;
    if (!answer || answer.version === view().version)
      state.overlay = (state.wantsOverlay && answer?.overlay) || undefined;
    draw();
  }

  async function fetchStars() {
    const { version, stage, allows } = view();
    state.stars = undefined;
    if (stage !== "over" || !allows.help) return;
    const rated = await api.get(`${table.path()}/rating`, signal);
    // If it cannot be kept, the statistics work it out again.
    await api.put("/ratings", rated).catch(() => {});
    if (signal.aborted || version !== view().version) return;
    state.stars = rated[0].stars ?? undefined;
    if (state.stars) award(state.stars);
  }

  async function fetchHint() {
    const answer = await api.get(`${table.path()}/hint`, signal);
    if (answer.version !== view().version) return;
    state.hint = answer.hint ?? undefined;
    draw();
    tell(view());
  }

  async function giveHint() {
    await noteHelp();
    // A slow hint must not hold up the moves behind it.
    hintComing = fetchHint();
  }

  async function followHint() {
    await hintComing?.catch(() => {});
    if (state.hint) await table.order({ order: "play", action: state.hint.action });
  }

  async function toggleOverlay() {
    await noteHelp();
    state.wantsOverlay = !state.wantsOverlay;
    state.overlay = undefined;
    if (state.wantsOverlay) fetchOverlay();
    draw();
  }

  startPause();
  fetchStars();
  return state;
}

/** @typedef {ReturnType<typeof createPlayState>} PlayState */
