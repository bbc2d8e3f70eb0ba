import assert from "node:assert/strict";
import { test } from "node:test";
import { engineOf } from "./built-site.js";
import { SITE, serve } from "./servers.js";

/** The level, each hint, the last overlay and the review of a game in which every hint is followed. */
async function playOut(ask, id) {
  let table = await ask("POST", "/saves", { id });
  const path = `/saves/${table.save}`;
  const order = (body) => ask("POST", `${path}/orders`, { version: table.version, ...body });
  const hints = [];
  let overlay;
  table = await order({ order: "assist" });
  while (table.game.status === "playing") {
    const { hint } = await ask("GET", `${path}/hint`);
    hints.push(hint);
    if (hints.length < 4) ({ overlay } = await ask("GET", `${path}/overlay`));
    table = await order({ order: "play", action: hint.action });
  }
  const { level } = await ask("POST", `${path}/export`);
  return { level, hints, overlay, review: await ask("GET", `${path}/games/0/review`) };
}

test("in WebAssembly, every preset's IDs give the same levels, and the advisors the same moves", async (t) => {
  const { url } = await serve(t);
  const native = async (method, path, body) => {
    const headers = { "Content-Type": "application/json" };
    return (await fetch(`${url}/api${path}`, { method, headers, body: JSON.stringify(body) })).json();
  };
  const wasm = engineOf(SITE);
  for (const { name, presets } of wasm("GET", "/home").games) {
    for (const preset of presets) {
      for (const seed of preset.seeded ? ["1", "20270101", "18446744073709551615"] : ["0"]) {
        const id = `${name}:${preset.name}:${seed}`;
        const [ours, theirs] = [await playOut(wasm, id), await playOut(native, id)];
        assert.ok(ours.level && ours.review.moves.length, id);
        assert.deepEqual(ours, theirs, id);
      }
    }
  }
});
