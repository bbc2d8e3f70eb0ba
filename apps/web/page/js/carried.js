// The theme and the editors' drafts are remembered by the browser, so that they are there at once. The storage has a
// copy of each, which goes into a file of all saves and comes back from one.
import { get, put, Refusal } from "./api.js";
import { openHistory } from "./editor/draft-history.js";
import { isGuest } from "./guest.js";
import { recall, remember } from "./remembered.js";

/** By the key under which the browser remembers each. */
const SETTINGS = { theme: "theme", draft: "map_draft", "ocean-draft": "ocean_draft" };
/** @typedef {keyof typeof SETTINGS} Carried */

/** @param {Carried} key What the storage had when this browser last looked. */
const copyKey = (key) => `${key}-stored`;

/** @param {unknown} error The browser still has its own, and sends that the next time. */
function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

/** @param {Carried} key */
export async function store(key) {
  const own = recall(key);
  if (isGuest || !own || own === recall(copyKey(key))) return;
  await put(`/settings/${SETTINGS[key]}`, own).then(() => remember(copyKey(key), own), ignoreRefusal);
}

/**
 * Takes the storage's copy if that has been changed elsewhere. A draft that it replaces is one Undo away.
 * @param {Carried} key
 */
export async function exchange(key) {
  if (isGuest) return;
  const known = recall(copyKey(key));
  const stored = await get(`/settings/${SETTINGS[key]}`).catch(ignoreRefusal);
  if (stored === undefined || known !== recall(copyKey(key))) return;
  remember(copyKey(key), stored ?? "");
  if (!stored || stored === known || stored === recall(key)) return store(key);
  if (key === "theme") document.documentElement.dataset.theme = stored;
  else openHistory(key, () => JSON.parse(stored)).change(JSON.parse(stored));
  remember(key, stored);
}

export const exchangeAll = () => Promise.all(/** @type {Carried[]} */ (Object.keys(SETTINGS)).map(exchange));
