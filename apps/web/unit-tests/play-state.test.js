import assert from "node:assert/strict";
import { test } from "node:test";
import { createPlayState } from "../page/js/table/play-state.js";
import { duel, fakeServer, settle, solo } from "./fake-server.js";

function sitAt(view, { signal } = new AbortController()) {
  const [server, warnings, awards] = [fakeServer(), [], []];
  const warn = (error) => warnings.push(error.message);
  const listener = { draw() {}, tell() {}, award: (stars) => awards.push(stars), warn };
  const state = createPlayState(view, server.api, signal, listener);
  const play = (action) => state.play(() => action).catch((error) => error.status);
  return { server, state, play, warnings, awards };
}

test("moves go one at a time, each with the version that the last one gave", async () => {
  const { server, play } = sitAt(solo(0));
  play("U");
  play("R");
  await settle();
  assert.equal(server.waiting().length, 1);
  assert.deepEqual(await server.answer(solo(1)), { version: "v0", order: "play", action: "U" });
  assert.deepEqual(await server.answer(solo(2)), { version: "v1", order: "play", action: "R" });
});

test("a stale move is reported, the table catches up, and the moves behind it are dropped", async () => {
  const { server, state, play } = sitAt(duel(2));
  const stale = play("0 0");
  play("0 1");
  await server.answer(409);
  await server.answer(duel(4));
  assert.deepEqual([await stale, state.table.view().moves, server.waiting()], [409, 4, []]);
});

test("a move that the rules refuse does not cost the next one", async () => {
  const { server, play } = sitAt(solo(0));
  play("L");
  play("U");
  await server.answer(422);
  assert.equal((await server.answer(solo(1))).action, "U");
});

test("a reply that comes after a later event does not take the table back", async () => {
  const { server, state, play } = sitAt(duel(2));
  play("0 0");
  await settle();
  state.table.accept(duel(4));
  await server.answer(duel(3, { stage: "waiting" }));
  assert.deepEqual([state.table.view().moves, state.isLive()], [4, true]);
});

test("a shared screen that is handed over asks for no seat when it catches up", async () => {
  const { server, state } = sitAt(duel(2, { stage: "hand_over", seat: 1, game: null }));
  state.table.catchUp();
  state.table.showAs(1);
  assert.deepEqual(server.waiting(), ["GET /saves/1", "GET /saves/1?seat=1"]);
});

test("a slow hint holds up no move, and is dropped if it is for an earlier position", async () => {
  const { server, state, play } = sitAt(solo(0));
  await state.table.inTurn(state.giveHint);
  play("U");
  await server.answer(solo(1), 1);
  await server.answer({ version: "v0", hint: { action: "R" } });
  assert.deepEqual([state.table.view().moves, state.hint], [1, undefined]);
  await state.table.inTurn(state.giveHint);
  await server.answer({ version: "v1", hint: { action: "D" } });
  assert.equal(state.hint.action, "D");
});

test("the computer moves after the pause, even if the server is away for a while", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { server, state, warnings } = sitAt(duel(3, { stage: "waiting", awaits_computer: true, pause_ms: 700 }));
  await settle();
  assert.deepEqual(server.waiting(), []);
  for (const wait of [700, 2000]) {
    t.mock.timers.tick(wait);
    await server.answer(0);
  }
  t.mock.timers.tick(2000);
  assert.equal((await server.answer(duel(4))).order, "computer");
  assert.deepEqual([state.isLive(), warnings.length], [true, 1]);
});

test("in a match the last move stays on show, and Enter ends the pause without being the next move", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const match = (moves, more) => solo(moves, { allows: { help: false, onlookers: true }, guard_ms: 60_000, ...more });
  const { server, state, play } = sitAt(match(0));
  play("0 0");
  await server.answer(match(1, { game: { name: "Bo" }, last: { name: "Ann" }, pause_ms: 800 }));
  assert.deepEqual([state.game().name, state.isLive()], ["Ann", false]);
  assert.ok(state.swallowsEnter(false));
  assert.deepEqual([state.game().name, state.isLive(), state.swallowsEnter(true)], ["Bo", true, true]);
  state.liftGuard();
  assert.equal(state.swallowsEnter(false), false);
});

test("stars are told only to a player who is still at the table", async () => {
  for (const hasLeft of [false, true]) {
    const leaving = new AbortController();
    const { server, awards } = sitAt(solo(3, { stage: "over" }), leaving);
    await server.answer([{ stars: "three" }]);
    if (hasLeft) leaving.abort();
    await server.answer(null);
    assert.deepEqual(awards, hasLeft ? [] : ["three"]);
  }
});
