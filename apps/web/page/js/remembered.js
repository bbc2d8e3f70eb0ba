// Small things that this browser remembers, such as the theme. If it refuses, they last until the page is closed.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
