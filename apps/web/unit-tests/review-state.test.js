import assert from "node:assert/strict";
import { test } from "node:test";
import { createReviewState } from "../page/js/table/review-state.js";
import { fakeServer } from "./fake-server.js";

const step = (position) => ({ moves: 3, status: "lost", next: `move ${position + 1}`, game: { position } });

/** The second of its three moves was a slip. */
async function review(number) {
  const server = fakeServer();
  const opening = createReviewState("/game", number, server.api, new AbortController().signal, () => {});
  await server.answer(step(Math.max(0, number - 1)));
  const state = await opening;
  state.review = { moves: [1, 2, 3].map((number) => ({ number, judged: true, better_words: number === 2 && "wait" })) };
  return { server, state };
}

test("a move is shown from the position before it, and its result from the one after", async () => {
  const { server, state } = await review(0);
  state.go(2);
  state.go(2, "result");
  state.go(99);
  assert.deepEqual(server.waiting(), ["GET /game/positions/1", "GET /game/positions/2", "GET /game/positions/3"]);
  assert.equal(state.isAtMove(), false);
});

test("of two quick steps the last is shown, whichever is answered first", async () => {
  const { server, state } = await review(1);
  state.go(2);
  state.go(3);
  await server.answer(step(2), 1);
  await server.answer(step(1));
  assert.deepEqual([state.step.game.position, state.verdict().number], [2, 3]);
});

test("the next slip is found from before it and from after it", async () => {
  for (const number of [0, 3]) assert.equal((await review(number)).state.nextSlip(), 2);
});

test("a retry is judged until it is solved", async () => {
  const { server, state } = await review(2);
  state.go(2, "retry");
  await server.answer(step(1));
  for (const is_solved of [false, true]) {
    state.retry(() => "wait");
    assert.equal(await server.answer({ is_solved }), "wait");
  }
  await state.retry(() => "wait");
  assert.deepEqual(server.waiting(), []);
});
