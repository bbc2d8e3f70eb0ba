// Hearing of moves that are made elsewhere, and of who is there.
import { get, post, Refusal } from "../api.js";
import { isGuest } from "../guest.js";
import { transport } from "../transport.js";
import { CONFLICT } from "./connection.js";

/** @import { Line } from "#types" */
/** @import { Connection } from "./connection.js" */

const RETRY_MS = 1500;
/** The server answers within ten seconds. A connection that is lost may never say so. */
const SILENCE_MS = 25_000;

/**
 * Asks the server for the next change, again and again.
 * @param {Connection} table
 * @param {AbortSignal} signal
 * @param {(news: Line) => void} report
 */
async function followServer(table, signal, report) {
  let wait = new AbortController();
  const startOver = () => wait.abort();
  signal.addEventListener("abort", startOver);
  // A phone that has slept, or changed its network, has lost the request.
  for (const type of ["online", "offline"]) addEventListener(type, startOver, { signal });
  document.addEventListener("visibilitychange", startOver, { signal });

  let after = "";
  while (!signal.aborted) {
    wait = new AbortController();
    const silence = setTimeout(startOver, SILENCE_MS);
    const path = /** @type {const} */ (`${table.path()}/changes?after=${after}&is_hidden=${document.hidden}`);
    const change = await get(path, wait.signal).catch((error) => {
      if (error.isMissing || error.isForbidden) throw error;
    });
    clearTimeout(silence);
    after = change?.mark ?? "";
    if (change) {
      report({ isConnected: true, isFriendHere: change.is_friend_here });
      table.accept(change.view);
    } else if (!wait.signal.aborted) {
      report({ isConnected: false, isFriendHere: undefined });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {Connection} table
 * @param {string} link What a relay has brought. Anyone may have put it there.
 * @param {(news: Line) => void} report
 */
async function receive(table, link, report) {
  try {
    table.accept(await post(`${table.path()}/letters`, link));
    report({ fault: undefined });
  } catch (error) {
    if (!(error instanceof Refusal) || error.isMissing) throw error;
    if (error.status === CONFLICT) report({ fault: error.message });
  }
}

/**
 * Gives what to call after each change of the view.
 * @param {Connection} table
 * @param {AbortSignal} signal
 * @param {(news: Line) => void} report
 * @returns {() => void}
 */
export function follow(table, signal, report) {
  const catchUp = () => table.inTurn(table.catchUp);
  // The application layer keeps trying to store what it could not.
  const watch = setInterval(() => table.view().trouble && catchUp().catch(() => {}), RETRY_MS);
  signal.addEventListener("abort", () => clearInterval(watch));
  const { invitation, outbox } = table.view();
  if (transport.isServer && (isGuest || invitation)) {
    followServer(table, signal, report);
    return () => {};
  }
  // Another tab, or the terminal app, may have played meanwhile.
  addEventListener("focus", catchUp, { signal });
  if (!outbox || !transport.followRelay) return () => {};
  return transport.followRelay({
    topics: () => table.view().outbox?.topics ?? outbox.topics,
    receive: (link) => table.inTurn(() => receive(table, link, report)),
    catchUp,
    report,
    signal,
  });
}
