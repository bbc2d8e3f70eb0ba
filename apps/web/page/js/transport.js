// How requests reach the application layer: over HTTP, from `fogbound serve`. The site has its own file in this place.

/** @import { Transport } from "#types" */

// The server also answers a screen's address as a path, such as /save/3.
if (location.pathname !== "/") history.replaceState(null, "", `/#${location.pathname}`);

/** @type {Transport} */
export const transport = {
  async request(method, path, body, signal) {
    return fetch(`/api${path}`, { method, body, signal }).catch((error) => {
      throw signal?.aborted
        ? error
        : new Error("The server has gone away. Run “fogbound serve” again, and carry on from here.");
    });
  },
  pictureAddress: async (number) => `/api/portraits/${number}`,
  earlyHome: () => new Promise(() => {}),
  whereSavesAre: async () => "Your saves are on this computer, and the terminal game shares them.",
};
