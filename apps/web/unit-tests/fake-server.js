// A server whose every answer the test gives by hand, so that it can choose their order.

/** Lets all that is ready to run do so. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export function fakeServer() {
  const asked = [];
  const method = (name) => (path, body) =>
    new Promise((resolve, reject) => {
      asked.push({ line: `${name} ${path}`, body: name === "GET" ? undefined : body, resolve, reject });
    });
  return {
    api: { get: method("GET"), post: method("POST"), put: method("PUT") },
    waiting: () => asked.map(({ line }) => line),
    /** Answers a request that is waiting, with a reply or with the status of a failure. Gives the request's body. */
    async answer(reply, place = 0) {
      await settle();
      const [{ body, resolve, reject }] = asked.splice(place, 1);
      if (typeof reply === "number") reject(Object.assign(new Error(`status ${reply}`), { status: reply }));
      else resolve(reply);
      await settle();
      return body;
    },
  };
}

/** A single game after so many moves. */
export const solo = (moves, more) => ({
  save: "1",
  version: `v${moves}`,
  moves,
  seat: 0,
  stage: "moving",
  guard_ms: 0,
  allows: { help: true, onlookers: true },
  game: { assisted: true },
  ...more,
});

/** The same for a game for two. */
export const duel = (moves, more) => solo(moves, { allows: { help: false, onlookers: false }, ...more });
