// A page's hold on one side of a duel. Each order names the version that was on show, so none is played twice.
import { get, post, Refusal, send } from "../api.js";
import { transport } from "../transport.js";

/** @import { DuelView } from "#types" */

const [CONFLICT, RETRY_MS] = [409, 1500];
/** The server says something every ten seconds. A connection that is lost may never say so. */
const SILENCE_MS = 25_000;

/**
 * @param {DuelView} first
 * @param {string} key The save, or a guest's token.
 * @param {AbortSignal} signal
 * @param {() => void} show Called when the view has changed, or whether it is connected has.
 */
export function connect(first, key, signal, show) {
  let [view, isBusy, isConnected] = [first, false, true];
  const path = () => `/duels/${view.save || key}`;

  /** @param {DuelView} next A reply and an event may overtake each other. */
  function accept(next) {
    if (signal.aborted || next.moves < view.moves || JSON.stringify(next) === JSON.stringify(view)) return;
    if (next.save !== view.save) history.replaceState(null, "", `#/save/${next.save}`);
    view = next;
    show();
  }

  /** @param {string} [side] */
  const ask = (side) => get(`${path()}${side ? `?side=${side}` : ""}`, signal);

  async function catchUp() {
    /** @type {DuelView} */
    const latest = await ask();
    // A shared screen would go to the hand-over.
    if (latest.moves !== view.moves || view.opponent !== "local") accept(latest);
  }

  /**
   * Sends an order, unless one is on its way.
   * @param {object} order
   */
  async function order(order) {
    if (isBusy) return;
    isBusy = true;
    try {
      const next = await post(`${path()}/orders`, { side: view.side, version: view.version, ...order });
      isBusy = false;
      accept(next);
    } catch (error) {
      isBusy = false;
      if (!(error instanceof Refusal && error.status === CONFLICT)) throw error;
      await catchUp();
    }
  }

  /** @param {boolean} connected */
  function setConnected(connected) {
    if (connected === isConnected || signal.aborted) return;
    isConnected = connected;
    show();
  }

  /** @type {EventSource | undefined} */
  let events;
  let timer = 0;

  function hangUp() {
    clearTimeout(timer);
    events?.close();
  }

  /** A stream does not say why it failed, so a plain request comes first. */
  async function reconnect() {
    hangUp();
    try {
      await catchUp();
      follow();
    } catch (error) {
      if (!(error instanceof Refusal) || error.isMissing) throw error;
      setConnected(false);
      hangUp();
      timer = setTimeout(reconnect, RETRY_MS);
    }
  }

  function follow() {
    hangUp();
    const address = transport.addressOf?.(`${path()}/events`);
    if (signal.aborted || !address) return;
    /** @param {number} milliseconds */
    const reconnectIn = (milliseconds) => {
      clearTimeout(timer);
      timer = setTimeout(reconnect, milliseconds);
    };
    events = new EventSource(address);
    events.addEventListener("message", ({ data }) => {
      reconnectIn(SILENCE_MS);
      setConnected(true);
      accept(JSON.parse(data));
    });
    events.addEventListener("ping", () => reconnectIn(SILENCE_MS));
    events.addEventListener("error", () => {
      events?.close();
      reconnectIn(RETRY_MS);
    });
    reconnectIn(SILENCE_MS);
  }

  if (first.opponent === "guest") {
    follow();
    signal.addEventListener("abort", hangUp);
    // A phone that has slept, or changed its network, has lost the stream.
    for (const type of ["online", "offline"]) addEventListener(type, reconnect, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || reconnect(), { signal });
  } else addEventListener("focus", catchUp, { signal });

  return {
    path,
    order,
    view: () => view,
    isConnected: () => isConnected,
    /** @param {string} [side] Without one, the shared screen shows nothing. */
    showAs: async (side) => accept(await ask(side)),
    /** @param {"POST" | "DELETE"} method */
    changeInvitation: async (method) => accept(await (await send(method, `${path()}/invitation`)).json()),
  };
}

/** @typedef {ReturnType<typeof connect>} Connection */
