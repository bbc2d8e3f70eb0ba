// A move between two browsers through Mosquitto, alone and among 1,000 duels: node benches/relay.mjs SITE
import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

const require = createRequire(new URL("../apps/web/", import.meta.url));
const DUELS = 1000;
const BEAT_MS = 10_000;
/** No fleet sinks in 16 attacks. */
const ATTACKS = 32;
const ROUNDS = 3;

function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * sorted.length)].toFixed(1);
  return `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, in ${times.length} moves`;
}

/** The other duels send what a page does, with a move every five seconds. It tells how long their moves took. */
async function crowd(address) {
  const { connectAsync } = require("mqtt");
  const times = [];
  const letter = (note) => `#/turn/${note}/${randomBytes(360).toString("base64url")}/1`;
  for (let duel = 1; duel < DUELS; duel += 1) {
    for (const side of [0, 1]) {
      const [own, theirs] = [side, 1 - side].map((each) => `fogbound/${duel}/${each}`);
      const client = await connectAsync(address, { keepalive: 120 });
      const send = (note) => client.publish(own, letter(note), { qos: 1, retain: true });
      await client.subscribeAsync([theirs, `${theirs}/here`], { qos: 1 });
      client.on("message", (_, message) => {
        const sent = Number(String(message).split("/")[2]);
        if (!sent) return;
        times.push(performance.now() - sent);
        send("answer");
      });
      const beat = () => send("again") && client.publish(`${own}/here`, "here", { qos: 1 });
      for (const act of [beat, () => send(performance.now())])
        setTimeout(() => setInterval(act, BEAT_MS), Math.random() * BEAT_MS);
    }
  }
  await sleep(2 * BEAT_MS);
  times.length = 0;
  process.send("ready");
  await once(process, "message");
  process.send(summary(times), () => process.exit());
}

function ask(page, path, body) {
  const post = async ([path, body]) => {
    const { post } = await import(new URL("api.js", document.querySelector("script[src]").src));
    return post(path, body);
  };
  return page.evaluate(post, [path, body]);
}

/** The times from a click on one page until the other shows its turn. */
async function timeDuel(browser, base) {
  const pages = [await browser.newPage(), await browser.newPage()];
  const place = (page, { save, version }) =>
    ask(page, `/saves/${save}/orders`, { version, order: "play", action: "place random" });
  for (const page of pages) await page.goto(base);
  const rules = { rows: 10, cols: 10, fleet: "5 4 3 3 2", touching: true, announce: "sunk-name" };
  const invited = await place(pages[0], await ask(pages[0], "/duels", { rules, turns: "single", opponent: "remote" }));
  await place(pages[1], await ask(pages[1], "/saves", { link: invited.outbox.link.fragment }));
  for (const page of pages) await page.goto(`${base}#/save/1`);
  for (const page of pages)
    await page
      .getByText(/go(es)? first/)
      .first()
      .waitFor();
  if (await pages[1].getByText("You go first").count()) pages.reverse();

  const times = [];
  for (let attack = 0; attack < ATTACKS; attack += 1) {
    const [mover, other] = attack % 2 ? pages.toReversed() : pages;
    await sleep(1000);
    const shown = other.evaluate(
      () =>
        new Promise((resolve) => {
          const check = () => document.title.startsWith("Your turn") && resolve(Date.now());
          new MutationObserver(check).observe(document.head, { childList: true, subtree: true });
        }),
    );
    const clicked = await mover.evaluate((square) => {
      const now = Date.now();
      document.querySelectorAll(".cell")[square].click();
      return now;
    }, attack >> 1);
    times.push((await shown) - clicked);
  }
  for (const page of pages) await page.close();
  return times;
}

async function compare() {
  const { serveRelayedSite } = await import("../apps/web/browser-tests/broker.js");
  const { LAUNCH } = await import("../apps/web/browser-tests/servers.js");
  const cleanUps = [];
  const { base, broker } = await serveRelayedSite({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  const browser = await require("playwright-core").chromium.launch(LAUNCH);
  async function measure(label) {
    const times = [];
    for (let round = 0; round < ROUNDS; round += 1) times.push(...(await timeDuel(browser, base)));
    console.log(`From a click to the other browser's screen, ${label}: ${summary(times)}`);
  }
  await measure("with one duel");
  const others = fork(new URL(import.meta.url), ["--crowd", broker.address]);
  await once(others, "message");
  await measure(`with ${DUELS} duels`);
  others.send("stop");
  console.log(`Through the broker alone, in the other duels: ${(await once(others, "message"))[0]}`);
  await browser.close();
  for (const cleanUp of cleanUps) await cleanUp();
}

if (process.argv[2] === "--crowd") {
  await crowd(process.argv[3]);
} else {
  process.env.FOGBOUND_SITE = process.argv[2];
  await compare();
}
