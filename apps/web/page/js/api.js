// Talking to the application layer.
import { transport } from "./transport.js";

/** @import { Api } from "#types" */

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
    /** Whether it is another device's. */
    this.isForbidden = status === 403;
    /** The save that it was about, if any. */
    this.save = /^\/saves\/([^/]+)/.exec(path)?.[1];
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Anything but a file goes as JSON.
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const content =
    body === undefined || body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const response = await transport.request(method, path, content, signal).catch((error) => {
    throw signal?.aborted ? error : new Refusal(error.message, 0, path);
  });
  if (!response.ok)
    throw new Refusal((await response.json().catch(() => ({}))).error ?? response.statusText, response.status, path);
  return response;
}

/** @type {Api["get"]} */
export const get = async (path, signal) => (await send("GET", path, undefined, signal)).json();
/** @type {Api["post"]} */
export const post = async (path, body, signal) => (await send("POST", path, body, signal)).json();
/** @type {Api["put"]} */
export const put = async (path, body, signal) => (await send("PUT", path, body, signal)).json();
/** @type {Api} For the parts that are tested without a page. */
export const api = { get, post, put };
