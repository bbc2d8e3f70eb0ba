// How the site's requests reach the application layer: in Web Workers. This file takes the place of the page's own.
import { keepOffline } from "./offline.js";
import { RELAY } from "./relay-address.js";
import { setAside, waitingPlay } from "./unsaved.js";

/** @import { Relayed, Transport } from "../../web/page.d.ts" */
/** @import { Answer as EngineAnswer, Bytes, Route } from "./engine.js" */
/** @typedef {Omit<EngineAnswer, "changes"> & { hasStored: boolean }} Answer */

/** The status of an answer whose body is a slow job. */
const JOB = 202;
const RETRY_MS = 2000;
const NOT_LOADED = "The game did not load. Check your connection, and reload the page.";
const NO_WEBASSEMBLY = "The game needs WebAssembly, which is turned off in this browser. Lockdown Mode does that.";

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url);

async function compile() {
  // Compiling as it streams would need a media type that not every file server sends.
  const response = await fetch(beside("engine.wasm"), { priority: "low" });
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @returns {Promise<Worker | undefined>} */
function loadWorker() {
  const worker = new Worker(beside("worker.js"), { type: "module" });
  return new Promise((resolve) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = () => resolve(undefined);
  });
}

/** @type {Promise<unknown>} Offline, WebKit fails to load a worker while it is loading another. */
let lastLoaded = Promise.resolve();

function startWorker() {
  const loaded = lastLoaded.then(loadWorker);
  lastLoaded = loaded;
  return {
    stop: async () => (await loaded)?.terminate(),
    /**
     * @param {{ route?: Route, content?: Blob, job?: Bytes }} message
     * @returns {Promise<Answer>}
     */
    async ask(message) {
      const [module, worker] = await Promise.all([compiled, loaded]);
      if (!globalThis.WebAssembly) throw new Error(NO_WEBASSEMBLY);
      if (!module || !worker) throw new Error(NOT_LOADED);
      const { port1, port2 } = new MessageChannel();
      worker.postMessage({ module, ...message }, [port2]);
      const answered = new Promise((resolve) => {
        port1.onmessage = ({ data }) => resolve(data);
      });
      const answer = await answered.finally(() => port1.close());
      if (answer.failure) throw new Error(`The game's engine failed (${answer.failure}). Your saves are safe.`);
      return answer;
    },
  };
}

const compiled = compile().catch(() => undefined);
const keeper = startWorker();
/** @type {ReturnType<typeof startWorker> | undefined} A worker that is ready for the next job. */
let idle = startWorker();
let [hasAskedToPersist, isKeeperNew, retry] = [false, true, 0];
let isKept = false;

/** @param {Promise<boolean> | undefined} answer Whether the browser keeps the saves for good. */
async function notePersistence(answer) {
  isKept = Boolean(await answer?.catch(() => false));
}
notePersistence(navigator.storage?.persisted());

/**
 * Each job has a worker to itself, since ending the worker is the only way to stop it.
 * @param {Bytes} job
 * @param {AbortSignal} [signal]
 */
async function runJob(job, signal) {
  const worker = idle ?? startWorker();
  idle = undefined;
  signal?.addEventListener("abort", worker.stop);
  const answer = await worker.ask({ job }).finally(() => signal?.removeEventListener("abort", worker.stop));
  if (idle || signal?.aborted) worker.stop();
  else idle = worker;
  return answer;
}

/** @type {(method: string, path: string, content?: Blob) => Promise<Answer>} */
async function askKeeper(method, path, content) {
  const waiting = isKeeperNew ? waitingPlay() : [];
  isKeeperNew = false;
  const route = { method, path, is_json: content?.type === "application/json", waiting };
  const answer = await keeper.ask({ route, content }).catch((error) => {
    isKeeperNew = true;
    throw error;
  });
  // A new engine that has not been given what waits knows nothing of it.
  if (!isKeeperNew) setAside(...answer.unsaved);
  clearTimeout(retry);
  // Any request tries again to store it.
  if (answer.unsaved[0]) retry = setTimeout(() => askKeeper("GET", "/settings/theme").catch(() => {}), RETRY_MS);
  return answer;
}

/** @type {Transport["request"]} */
async function exchange(method, path, content, signal) {
  signal?.throwIfAborted();
  let answer = await askKeeper(method, path, content);
  if (answer.hasStored && !hasAskedToPersist) notePersistence(navigator.storage?.persist());
  hasAskedToPersist ||= answer.hasStored;
  signal?.throwIfAborted();
  if (answer.status === JOB) answer = await runJob(answer.body, signal);
  return new Response(answer.body, answer);
}

/** @type {Map<number, string>} */
const pictures = new Map();

/**
 * The MQTT client loads only when a table needs it.
 * @param {Relayed} table
 */
function followRelay(table) {
  let sync = () => {};
  import("./relay.js").then(
    (relay) => {
      if (!table.signal.aborted) sync = relay.followRelay(String(RELAY), table);
    },
    () => table.report({ isConnected: false }),
  );
  return () => sync();
}

/** @type {Transport} */
export const transport = {
  request: (method, path, body, signal) =>
    new Promise((resolve, reject) => {
      const cancel = () => reject(signal?.reason);
      signal?.addEventListener("abort", cancel);
      exchange(method, path, body, signal)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", cancel));
    }),

  async pictureAddress(number) {
    const address =
      pictures.get(number) ?? URL.createObjectURL(await (await exchange("GET", `/portraits/${number}`)).blob());
    pictures.set(number, address);
    return address;
  },

  earlyHome: async () => (await fetch(beside("home.json"))).json(),

  whereSavesAre() {
    const risk = isKept ? "" : " It may clear them when the device is short of room, or after a time away.";
    return `Your saves are in this browser, and nowhere else.${risk}`;
  },

  followRelay: RELAY ? followRelay : undefined,
  mayLoseSaves: () => !isKept,
  watchOffline: (report) => compiled.then(() => keepOffline(report)),
};
