// Hearing of moves that are made elsewhere.
import { Refusal } from "../api.js";
import { isGuest } from "../guest.js";
import { transport } from "../transport.js";

/** @import { Connection } from "./connection.js" */

const RETRY_MS = 1500;
/** The server says something every ten seconds. A connection that is lost may never say so. */
const SILENCE_MS = 25_000;

/**
 * @param {Connection} table
 * @param {AbortSignal} signal
 * @param {(isConnected: boolean) => void} report
 */
export function follow(table, signal, report) {
  // The application layer keeps trying to store what it could not.
  const watch = setInterval(() => table.view().trouble && table.inTurn(table.catchUp).catch(() => {}), RETRY_MS);
  signal.addEventListener("abort", () => clearInterval(watch));
  const address = (isGuest || table.view().invitation) && transport.addressOf?.(`${table.path()}/events`);
  // Another tab, or the terminal app, may have played meanwhile.
  if (!address) return addEventListener("focus", () => table.inTurn(table.catchUp), { signal });
  /** @type {EventSource | undefined} */
  let events;
  let timer = 0;

  function hangUp() {
    clearTimeout(timer);
    events?.close();
  }

  /** @param {number} milliseconds */
  function reconnectIn(milliseconds) {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(reconnect, milliseconds);
  }

  /** A stream does not say why it failed, so a plain request comes first. */
  async function reconnect() {
    hangUp();
    try {
      await table.catchUp();
      listen();
    } catch (error) {
      if (!(error instanceof Refusal) || error.isMissing) throw error;
      report(false);
      reconnectIn(RETRY_MS);
    }
  }

  function listen() {
    hangUp();
    if (signal.aborted) return;
    events = new EventSource(String(address));
    events.addEventListener("message", ({ data }) => {
      reconnectIn(SILENCE_MS);
      report(true);
      table.accept(JSON.parse(data));
    });
    events.addEventListener("ping", () => reconnectIn(SILENCE_MS));
    events.addEventListener("error", () => {
      events?.close();
      reconnectIn(RETRY_MS);
    });
    reconnectIn(SILENCE_MS);
  }

  listen();
  signal.addEventListener("abort", hangUp);
  // A phone that has slept, or changed its network, has lost the stream.
  for (const type of ["online", "offline"]) addEventListener(type, reconnect, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || reconnect(), { signal });
}
