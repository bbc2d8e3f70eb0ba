// Small things that this browser remembers, such as the theme. If it refuses, they last until the page is closed.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @typedef {"browser" | "tab"} Scope */

/** @param {Scope} scope */
const storageOf = (scope) => (scope === "tab" ? sessionStorage : localStorage);

/**
 * @param {string} key
 * @param {Scope} scope
 */
export function recall(key, scope = "browser") {
  try {
    return unstored.get(scope + key) ?? storageOf(scope).getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @param {Scope} scope
 */
export function remember(key, value, scope = "browser") {
  try {
    storageOf(scope).setItem(key, value);
    unstored.delete(scope + key);
  } catch {
    unstored.set(scope + key, value);
  }
}
