// Talking to the server.

/** A request that was refused, or that reached no server; then its status is 0. */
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
    this.save = /^\/saves\/([^/]+)/.exec(path)?.[1];
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | object} [body] Anything but a file goes as JSON.
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const isJson = body && !(body instanceof Blob);
  const content = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(`/api${path}`, { method, signal, ...content }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refusal("The server has gone away. Run “fogbound serve” again, and carry on from here.", 0, path);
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
