// The saves in IndexedDB. **Its names are a stored format.** What the entries hold is the engine's business.

/** The version keeps an older Fogbound from writing to entries that it does not know. */
const [NAME, VERSION, ENTRIES] = ["fogbound", 2, "entries"];
/** With the number of entries, this one tells a tab whether another has written. A mere deletion leaves it alone. */
const REVISION = "revision";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {IDBDatabase | undefined} */
let connection;
let hasConnected = false;

async function connect() {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = ({ oldVersion }) => oldVersion || opening.result.createObjectStore(ENTRIES);
  const database = await result(opening);
  hasConnected = true;
  // An open connection would block a newer version, or the player who clears the site's data.
  database.onclose = database.onversionchange = disconnect;
  return database;
}

export function disconnect() {
  connection?.close();
  connection = undefined;
}

/** @param {IDBObjectStore} store */
function entriesOf(store) {
  return {
    revision: async () => (await Promise.all([result(store.get(REVISION)), result(store.count())])).join(" "),
    /** @returns {Promise<[string, string][]>} */
    async all() {
      const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      return keys.map((key, index) => [String(key), String(values[index])]);
    },
    /** @param {[string, string | null][]} changes */
    write(changes) {
      for (const [key, value] of changes) {
        if (value === null) store.delete(key);
        else store.put(value, key);
      }
      // A browser that is full refuses any transaction that puts something.
      if (changes.every(([, value]) => value === null)) return;
      store.put(crypto.getRandomValues(new Uint32Array(3)).join("-"), REVISION);
    },
  };
}

/** @typedef {ReturnType<typeof entriesOf>} Entries */

/**
 * Runs `work` while no other tab can write, and ends once all that it wrote is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(entries: Entries) => Promise<T>} work It may wait only for `entries`.
 */
export async function transact(mode, work) {
  connection ??= await connect();
  const transaction = connection.transaction(ENTRIES, mode, { durability: "strict" });
  /** @type {Promise<DOMException | null>} */
  const ended = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new DOMException("", "AbortError"));
  });
  const value = await work(entriesOf(transaction.objectStore(ENTRIES))).catch((error) => {
    if (!transaction.error) transaction.abort();
    // A request that follows a refused one only says that it was broken off.
    throw transaction.error ?? error;
  });
  const fault = await ended;
  if (fault) throw fault;
  return value;
}

/** @param {Error} error */
export function causeOf({ name }) {
  if (name === "QuotaExceededError") return "it is full; delete some saves, or make room on this device";
  if (name === "VersionError") return "a newer Fogbound has used it; reload the page";
  if (hasConnected) return "the browser has lost its connection to it; reload the page, which keeps your moves";
  return `the browser refuses it (${name}), as it may in a private window or when site data is blocked`;
}
