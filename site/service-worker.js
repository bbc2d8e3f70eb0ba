// Keeps the site for use offline. `build` puts `BUILD` before this text.
//
// A version's files are in a folder of its own, and only index.html names that folder. So a page that is open
// goes on with its own files, and the next page to open gets the new ones.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites can share this origin's caches, as they do on GitHub Pages. */
const PREFIX = `fogbound ${scope} `;
const CACHE = PREFIX + BUILD.version;

async function fetchAll() {
  // Hosts add lines of their own to the page, so it has no checksum. It need only be of this version.
  // Some redirect index.html to its folder, and a page cannot be answered with a kept redirect.
  const page = await fetch(scope, { cache: "reload" });
  if (!page.ok || !(await page.clone().text()).includes(BUILD.version))
    throw new Error("It is another version's page.");
  // If a host serves a part of another version, a checksum fails, and the old version stays.
  const requests = Object.entries(BUILD.checksums).map(
    ([path, integrity]) =>
      new Request(path, { integrity, cache: path.startsWith(BUILD.version) ? "default" : "reload" }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  await cache.put(scope, page);
}

async function install() {
  try {
    await fetchAll();
  } catch (error) {
    const pages = await worker.clients.matchAll({ includeUncontrolled: true });
    for (const page of pages.filter(({ url }) => url.startsWith(scope)))
      page.postMessage({ version: BUILD.version, isKept: false });
    throw error;
  }
  await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname === `${scope}index.html` ? scope : origin + pathname;
  const kept = (await caches.match(address, { cacheName: CACHE })) ?? (await caches.match(address));
  return kept ?? fetch(request);
}

/** @param {string} version That of a page which has just opened. */
async function dropOldVersions(version) {
  const pages = await worker.clients.matchAll();
  if (version !== BUILD.version || pages.length > 1 || worker.registration.installing || worker.registration.waiting)
    return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @param {string} address */
async function showTab(address) {
  const tab = (await worker.clients.matchAll({ type: "window" })).find(({ url }) => url === address);
  await (tab ? tab.focus() : worker.clients.openWindow(address));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  event.source?.postMessage({ version: BUILD.version, isKept: true });
  event.waitUntil(dropOldVersions(event.data.version));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showTab(event.notification.data));
});
