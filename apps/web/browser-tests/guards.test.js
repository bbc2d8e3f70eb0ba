import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { serve } from "./servers.js";

/** Unlike `fetch`, this can set any header and leaves the path as it is. */
function client(url) {
  return (method, path, body, headers = {}) =>
    new Promise((resolve, reject) => {
      const isJson = body && typeof body === "object" && !Buffer.isBuffer(body);
      const options = { method, path, agent: false, headers: { "Content-Type": "application/json", ...headers } };
      const asking = request(url, options, async (response) => {
        const raw = await text(response);
        const json = response.headers["content-type"] === "application/json" ? JSON.parse(raw) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, raw, json });
      });
      asking.on("error", reject).end(isJson ? JSON.stringify(body) : body);
    });
}

test("another host or origin is refused, and every answer has a policy", async (t) => {
  const { url, run } = await serve(t);
  const [ask, { port }] = [client(url), new URL(url)];
  for (const Host of [`other.test:${port}`, "127.0.0.1:1", `127.0.0.1.other.test:${port}`]) {
    assert.equal((await ask("GET", "/", undefined, { Host })).status, 403);
  }
  for (const Origin of ["http://other.test", "null", "http://127.0.0.1:1", `https://127.0.0.1:${port}`]) {
    assert.equal((await ask("POST", "/api/saves", { game: "planet" }, { Origin })).status, 403);
  }
  assert.equal(run("saves", "--json"), "[]\n");
  assert.equal((await ask("POST", "/api/saves", { game: "planet" }, { Origin: url })).status, 200);
  for (const [path, status] of [
    ["/", 200],
    ["/duel", 200],
    ["/assistant", 200],
    ["/api/home", 200],
    ["/static/../Cargo.toml", 404],
    ["/static/%2e%2e/Cargo.toml", 404],
  ]) {
    const answer = await ask("GET", path, undefined, { Host: `localhost:${port}` });
    assert.deepEqual(
      [answer.status, answer.headers["content-security-policy"].split(";")[0]],
      [status, "default-src 'self'"],
    );
  }
  assert.throws(() => run("serve", "--port", port, "--no-open"), { status: 2, stderr: /is in use/ });
});

test("secrets come only at the end, and help only once it is noted", async (t) => {
  const ask = client((await serve(t)).url);
  for (const [game, secret] of [
    ["planet", /"traps"/],
    ["battleship", /"orientation"/],
    ["encounter", /"seed"/],
  ]) {
    const begun = await ask("POST", "/api/saves", { game });
    const path = `/api/saves/${begun.json.save}`;
    const order = async (body) =>
      ask("POST", `${path}/orders`, { version: (await ask("GET", path)).json.version, ...body });
    for (const early of ["hint", "overlay", "games/0/review"])
      assert.equal((await ask("GET", `${path}/${early}`)).status, 422);
    const answers = [
      begun,
      await order({ order: "assist" }),
      await order({ order: "play", action: begun.json.game.legal[0] }),
    ];
    for (const part of ["hint", "overlay", "games/0/positions/0", "games/0/positions/99"])
      answers.push(await ask("GET", `${path}/${part}`));
    for (const { status, raw } of answers) assert.deepEqual([status, secret.test(raw)], [200, false]);
    assert.match((await order({ order: "play", action: "resign" })).raw, secret);
  }
});

test("of the same move sent many times at once, one is applied", async (t) => {
  const ask = client((await serve(t)).url);
  const { version } = (await ask("POST", "/api/saves", { id: "encounter:classic:1" })).json;
  const sent = Array.from({ length: 8 }, () =>
    ask("POST", "/api/saves/1/orders", { version, order: "play", action: "wait" }),
  );
  assert.deepEqual((await Promise.all(sent)).map(({ status }) => status).sort(), [200, ...Array(7).fill(409)]);
  assert.equal((await ask("GET", "/api/saves/1")).json.game.position, 1);
});

test("bad and oversized requests get a cause", async (t) => {
  const ask = client((await serve(t)).url);
  const wide = `2 65 9 1 0\n${"P".repeat(65)}\n${"P".repeat(65)}`;
  const refusals = [
    ["/api/saves", { id: "planet" }, 422, /not a game ID/],
    ["/api/saves", "{", 400, /JSON/],
    ["/api/saves", { game: "x".repeat(20_000) }, 413, /size limit/],
    ["/api/files/planet", "1 1", 422, /Line 1/],
    ["/api/imports", "{}", 422, /record/],
    ["/api/matches", { preset: "small", rounds: 2, seats: [] }, 422, /2 to 8/],
    ["/api/portraits", Buffer.from("<svg xmlns='http://www.w3.org/2000/svg'/>"), 422, /PNG, GIF or JPEG/],
    ["/api/portraits", Buffer.from("GIF89a\xff\xff\xff\xff\0\0\0\0\0", "latin1"), 422, /pixels a side/],
    ["/api/editor/open", wide, 422, /up to 64/],
    ["/api/saves/7/export", undefined, 404, /no save 7/],
  ];
  for (const [path, body, status, cause] of refusals) {
    const answer = await ask("POST", path, body);
    assert.equal(answer.status, status, answer.raw);
    assert.match(answer.json.error, cause);
  }
});

test("play goes on while saving fails, and is saved once it can be", async (t) => {
  const { url, home, run } = await serve(t);
  const [ask, database] = [client(url), join(home, "fogbound.db")];
  writeFileSync(database, "not a database");
  let table = (await ask("POST", "/api/saves", { id: "encounter:classic:1" })).json;
  const wait = async () =>
    (await ask("POST", `/api/saves/${table.save}/orders`, { version: table.version, order: "play", action: "wait" }))
      .json;
  table = await wait();
  assert.match(table.trouble, /damaged/);
  rmSync(database);
  table = await wait();
  assert.deepEqual([table.save, table.trouble, JSON.parse(run("saves", "--json"))[0].moves], ["1", null, 2]);
});
