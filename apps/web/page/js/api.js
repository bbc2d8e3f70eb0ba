// Talking to the application layer.
import { transport } from "./transport.js";

/** A request that was refused, or that got no answer; then its status is 0. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string} path
   */
  constructor(message, status, path) {
    super(message);
    this.status = status;
    /** Whether what it asked for is not there, so that asking again is of no use. */
    this.isMissing = status === 404;
    /** The save that it was about, if any. */
    this.save = /^\/(?:saves|duels)\/([^/]+)/.exec(path)?.[1];
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | object} [body] Anything but a file goes as JSON.
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const content = !body || body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const response = await transport.request(method, path, content, signal).catch((error) => {
    throw signal?.aborted ? error : new Refusal(error.message, 0, path);
  });
  if (!response.ok)
    throw new Refusal((await response.json().catch(() => ({}))).error ?? response.statusText, response.status, path);
  return response;
}

/**
 * @template T
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function get(path, signal) {
  return (await send("GET", path, undefined, signal)).json();
}

/**
 * @template T
 * @param {string} path
 * @param {Blob | object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function post(path, body, signal) {
  return (await send("POST", path, body, signal)).json();
}
