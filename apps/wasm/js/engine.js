// Calls into the WebAssembly engine. `src/boundary.rs` is the other side.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ method: string, path: string, is_json: boolean, waiting?: string[] }} Route */
/** @typedef {{ cause: string, can_read: boolean }} Fault Why storage does not work. */
/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {Record<string, string>} headers
 * @property {[string, string | null][]} changes
 * @property {[string | null, boolean]} unsaved
 * @property {Bytes} body
 */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} fogbound_reserve
 * @property {() => number} fogbound_call
 * @property {() => number} fogbound_length
 */

const NEWLINE = 10;
const encode = (/** @type {unknown} */ value) => new TextEncoder().encode(JSON.stringify(value));

function moment() {
  const date = new Date();
  return {
    now: Math.floor(date.getTime() / 1000),
    today: 10_000 * date.getFullYear() + 100 * (date.getMonth() + 1) + date.getDate(),
    random: [...crypto.getRandomValues(new Uint8Array(32))],
  };
}

/**
 * After a call throws a `WebAssembly.RuntimeError`, the engine must not be used again.
 * @param {WebAssembly.Module} module
 */
export function createEngine(module) {
  const wasm = /** @type {Exports} */ (new WebAssembly.Instance(module).exports);

  /**
   * @param {unknown} what
   * @returns {Answer}
   */
  function call(what, body = new Uint8Array()) {
    const head = encode(what);
    const length = head.length + 1 + body.length;
    // A call can move the memory, so each address is taken before the buffer is.
    const address = wasm.fogbound_reserve(length) >>> 0;
    const message = new Uint8Array(wasm.memory.buffer, address, length);
    message.set([...head, NEWLINE]);
    message.set(body, head.length + 1);
    const answerAddress = wasm.fogbound_call() >>> 0;
    const answer = new Uint8Array(wasm.memory.buffer, answerAddress, wasm.fogbound_length());
    const end = answer.indexOf(NEWLINE);
    return { ...JSON.parse(new TextDecoder().decode(answer.subarray(0, end))), body: answer.slice(end + 1) };
  }

  return {
    /** @param {[string, string][]} entries */
    load: (entries) => call("load", encode(entries)),
    /** @type {(route: Route, body?: Bytes, fault?: Fault) => Answer} */
    request: (route, body, fault) => call({ request: { ...route, moment: moment(), fault } }, body),
    forgetLastRequest: () => call("forget"),
    /** @param {Bytes} job */
    runJob: (job) => call("job", job),
  };
}
