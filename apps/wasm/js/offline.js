// The page's side of the service worker, which keeps the site's files for use offline.

/** Each version's files are in a folder that is named after it. */
const VERSION = new URL("..", import.meta.url).pathname.split("/").at(-2);

export function keepOffline() {
  // Without HTTPS, or where site data is blocked, the site simply needs its connection.
  register().catch(() => {});
}

async function register() {
  const { serviceWorker } = navigator;
  await serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  (await serviceWorker.ready).active?.postMessage({ version: VERSION });
}
