// The site's size, its start, and its hints against the program's: node benches/site.mjs SITE FOGBOUND
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";

[process.env.FOGBOUND_SITE, process.env.FOGBOUND] = process.argv.slice(2);
const { engineOf, enginePath, siteFiles } = await import("../apps/web/browser-tests/built-site.js");
const { LAUNCH, PROGRAM, SITE, serve, serveSite } = await import("../apps/web/browser-tests/servers.js");
const { chromium } = createRequire(new URL("../apps/web/", import.meta.url))("playwright-core");

const FIRST_ANSWER_MS = 4000;
const PRESETS = ["planet:hard", "battleship:standard", "encounter:hard"];
const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const kilobytes = (paths) =>
  Math.round(paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0) / 1000);

/** The mean time of a hint, in games that follow every hint. It runs in Node and in the page. */
async function meanHintTime({ ids, ask }) {
  if (!ask) {
    const { send } = await import(new URL("api.js", document.querySelector("script").src));
    ask = async (...request) => (await send(...request)).json();
  }
  let [total, hints] = [0, 0];
  for (const id of ids) {
    let table = await ask("POST", "/saves", { id });
    const order = (body) => ask("POST", `/saves/${table.save}/orders`, { version: table.version, ...body });
    for (table = await order({ order: "assist" }); table.game.status === "playing"; hints += 1) {
      const start = performance.now();
      const { hint } = await ask("GET", `/saves/${table.save}/hint`);
      total += performance.now() - start;
      table = await order({ order: "play", action: hint.action });
    }
  }
  return total / hints;
}

/** The same for `fogbound bot`, which has no HTTP and no store in the way. */
async function meanNativeHintTime(ids) {
  let [total, hints] = [0, 0];
  for (const id of ids) {
    const bot = spawn(PROGRAM, ["bot", id.split(":")[0], "--id", id]);
    const lines = createInterface(bot.stdout)[Symbol.asyncIterator]();
    const ask = async (line) => {
      if (line) bot.stdin.write(`${line}\n`);
      return JSON.parse((await lines.next()).value);
    };
    for (let answer = await ask(); answer.status === "playing"; hints += 1) {
      const start = performance.now();
      const { hint } = await ask("hint");
      total += performance.now() - start;
      answer = await ask(hint);
    }
    bot.stdin.end();
  }
  return total / hints;
}

console.log(
  `Compressed with gzip: ${kilobytes(siteFiles(SITE))} kB, of which the engine is ${kilobytes([enginePath(SITE)])} kB`,
);
const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const browser = await chromium.launch(LAUNCH);
const [site, server] = [await browser.newPage(), await browser.newPage()];

const network = await site.context().newCDPSession(site);
const throttle = (latency, downloadThroughput) =>
  network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency,
    downloadThroughput,
    uploadThroughput: -1,
  });
await throttle(50, 10e6 / 8);
await site.goto((await serveSite(run)).base, { waitUntil: "commit" });
async function timeUntil(part, selector) {
  const shown = await site.waitForFunction(
    (selector) => document.querySelector(selector) && performance.now(),
    selector,
  );
  const time = Math.round(await shown.jsonValue());
  console.log(`${part}, at 10 Mbit/s and uncompressed: ${time} ms`);
  return time;
}
await timeUntil("The home screen", ".shelf");
if ((await timeUntil("The engine's first answer", ".me")) > FIRST_ANSWER_MS) {
  console.error(`The first answer must come within ${FIRST_ANSWER_MS} ms.`);
  process.exitCode = 1;
}
await throttle(0, -1);
await server.goto((await serve(run)).base);

const compare = (label, ours, theirs) =>
  console.log(`  ${label}: ${ours.toFixed(2)} ms against ${theirs.toFixed(2)} ms, ${(ours / theirs).toFixed(1)} times`);
for (const preset of PRESETS) {
  const ids = SEEDS.map((seed) => `${preset}:${seed}`);
  console.log(`A hint in ${preset}`);
  compare(
    "WebAssembly in Node, against `bot`",
    await meanHintTime({ ids, ask: engineOf(SITE) }),
    await meanNativeHintTime(ids),
  );
  compare(
    "the site's page, against the server's",
    await site.evaluate(meanHintTime, { ids }),
    await server.evaluate(meanHintTime, { ids }),
  );
}
await browser.close();
for (const cleanUp of cleanUps) await cleanUp();
