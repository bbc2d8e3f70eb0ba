// How requests reach the application layer: over HTTP, from `fogbound serve`. The site has its own file in this place.
import { isGuest } from "./guest.js";

/** @import { Transport } from "#types" */

/** A reverse proxy may offer the guests' page in a folder. */
const ROOT = new URL("../../", import.meta.url).pathname;
const NO_ANSWER = isGuest
  ? "Your friend's computer cannot be reached just now. Nothing is lost."
  : "The server has gone away. Run the same “fogbound serve” command again, and carry on from here.";

// The server also answers a screen's address as a path, such as /save/3.
if (location.pathname !== ROOT) history.replaceState(null, "", `/#${location.pathname}`);

/** @type {Transport} */
export const transport = {
  async request(method, path, body, signal) {
    return fetch(`${ROOT}api${path}`, { method, body, signal }).catch((error) => {
      throw signal?.aborted ? error : new Error(NO_ANSWER);
    });
  },
  isServer: true,
  pictureAddress: async (number) => `/api/portraits/${number}`,
  earlyHome: () => new Promise(() => {}),
  whereSavesAre: () => "Your saves are on this computer, and the terminal game shares them.",
};
