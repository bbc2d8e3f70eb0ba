// Play that IndexedDB has refused waits in localStorage, so that it outlives a reload. Each tab has its own key.

const PREFIX = "fogbound-unsaved-";
const ownKey = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {Map<string, string>} What has been handed to the engine, and is still under other tabs' keys. */
const taken = new Map();
/** @type {string | null} */
let latest = null;
let isAtRisk = false;

/** All that waits, for an engine that is starting. It does no harm if an open tab has some of it too. */
export function waitingPlay() {
  try {
    for (const [key, json] of Object.entries(localStorage)) {
      if (key.startsWith(PREFIX) && key !== ownKey) taken.set(key, json);
    }
  } catch {
    // A browser that refuses localStorage has nothing in it.
  }
  return [...taken.values(), ...(latest ? [latest] : [])];
}

/**
 * @param {string | null} json All that the engine could not store.
 * @param {boolean} hasPlay Whether any of that is worth a question.
 */
export function setAside(json, hasPlay) {
  if (!json && !latest && !taken.size) return;
  latest = json;
  try {
    if (json) localStorage.setItem(ownKey, json);
    else localStorage.removeItem(ownKey);
    for (const [key, given] of taken) {
      if (localStorage.getItem(key) === given) localStorage.removeItem(key);
    }
    taken.clear();
    isAtRisk = false;
  } catch {
    isAtRisk = hasPlay;
  }
}

addEventListener("beforeunload", (event) => {
  if (isAtRisk) event.preventDefault();
});
