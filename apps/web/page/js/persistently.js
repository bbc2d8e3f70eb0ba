// Outlasting a server that is away for a while.

const RETRY_MS = 2000;

/**
 * Asks until there is an answer, be that a refusal, or until `signal` is aborted.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {AbortSignal} signal
 * @param {(error: Error) => void} onOutage Told of the first attempt that gets no answer.
 * @returns {Promise<T>}
 */
export async function persistently(ask, signal, onOutage) {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await ask();
    } catch (error) {
      if (/** @type {{ status?: number }} */ (error).status !== 0) throw error;
      if (attempt === 1) onOutage(/** @type {Error} */ (error));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    signal.throwIfAborted();
  }
}
