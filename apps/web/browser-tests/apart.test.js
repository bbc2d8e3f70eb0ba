// A duel between two visitors of the site: by links, and through a real broker.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { connectAsync } from "mqtt";
import { Key } from "selenium-webdriver";
import { serveRelayedSite } from "./broker.js";
import { enginePath, siteFiles } from "./built-site.js";
import { attack, place, settle, start } from "./duelling.js";
import { assertFits } from "./fitting.js";
import {
  agree,
  api,
  assertAccessible,
  CLIPBOARD,
  choose,
  isKeptOffline,
  openContext,
  PHONE,
  press,
  see,
  shownLink,
  siteTest,
  testOn,
} from "./harness.js";
import { fromHere, SITE, temporaryFolder } from "./servers.js";
import { webkitTest } from "./webkit.js";

const relayTest = testOn("relay", serveRelayedSite);
const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 }, ...CLIPBOARD };
const WINNING = ["A1", "A2", "A3", "B1", "B2"];
const MISSING = ["J1", "J2", "J3", "J4", "J5"];

async function giveName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function invite(page, turns) {
  await start(page, "another device", turns);
  await giveName(page, "Ann");
  await place(page, 0);
  const link = await shownLink(page);
  await agree(page, "Close");
  return link;
}

async function join(page, link, name = "Bo") {
  await page.goto(link);
  await giveName(page, name);
  await place(page, 0);
}

async function copyLink(page) {
  await settle(page);
  await press(page, "Send the link");
  await see(page, "Copied the link");
  return page.evaluate(() => navigator.clipboard.readText());
}

async function inOrderOfPlay(ann, bo) {
  await see(ann, /(You go|Bo goes) first/);
  return (await ann.getByText("You go first.").count()) ? [ann, bo] : [bo, ann];
}

function forgetLostSockets(errors) {
  errors.splice(0, Infinity, ...errors.filter((error) => !error.startsWith("WebSocket connection to")));
}

/** Nothing hides a page in a browser without a screen. */
function setHidden(page, isHidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

/** Runs in the page, as the headless shell allows no notification. */
function catchNotifications() {
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
  ServiceWorkerRegistration.prototype.showNotification = async (title, { body }) => {
    globalThis.notified = `${title}: ${body}`;
  };
}

siteTest("two phones duel by links, and an old link does no harm", SMALL_PHONE, async ({ page: ann, otherDevice }) => {
  await ann.goto("#/duel");
  await ann.getByRole("radio", { name: "another device" }).check();
  await press(ann, "Use salvos");
  assert.equal(await ann.getByLabel("Turns").inputValue(), "salvo");
  await ann.goto("#/");
  await see(ann, "Games of hidden things");
  const [invitation, bo] = [await invite(ann, "salvo"), await otherDevice()];
  await join(bo, invitation);
  await see(bo, "Send your turn to Ann");
  await assertFits(bo);
  await assertAccessible(bo);
  const answer = await copyLink(bo);
  await see(bo, "Waiting for Ann's link");

  await press(ann, "Paste a link");
  await ann.getByLabel("A link from your friend").fill(` ${answer}.`);
  await agree(ann, "Open");
  const [first, second] = await inOrderOfPlay(ann, bo);
  const send = async (from, to) => to.goto(await copyLink(from));
  if (first === bo) await send(ann, bo);
  const salvos = [["A1", "A2"], ["J1", "J2"], ["A3", "B1"], ["J3"], ["B2", "C1"]];
  for (const [number, salvo] of salvos.entries()) {
    const [from, to] = number % 2 ? [second, first] : [first, second];
    await attack(from, ...salvo);
    await press(from, "Fire the salvo");
    await see(from, "Send your turn");
    await assertFits(from);
    await send(from, to);
  }
  await see(second, "claims the win");
  await assertFits(second);
  assert.deepEqual(await api(second, "GET", "/rivalries"), []);
  await send(second, first);
  await see(first, "You win");
  await assertFits(first);
  await send(first, second);
  await see(second, "answers were all true");

  await ann.goto(answer);
  await bo.goto(invitation);
  for (const page of [ann, bo]) await see(page, "sank the whole fleet in 5 attacks");
  await press(bo, "QR code and link");
  await shownLink(bo);
  await assertAccessible(bo);
  await agree(bo, "Close");
  await press(bo.locator(".note"), "Rematch");
  await place(bo, 2);
  await send(bo, ann);
  await see(ann, "Place your fleet");

  await choose(ann, "Set aside");
  await agree(ann, "Set it aside");
  await ann.getByRole("link", { name: "Saves" }).click();
  await see(ann, "2. Battleship duel against Bo (set aside)");
});

relayTest("a live duel outlasts reloads, an outage and a broker that forgets", SMALL_PHONE, async (world) => {
  const { page: ann, otherDevice, broker, errors, t } = world;
  const [spy, seen] = [await connectAsync(broker.address, { reconnectPeriod: 0 }), []];
  t.after(() => spy.end(true));
  spy.on("message", (_, message) => seen.push(String(message))).subscribe("fogbound/#");

  // They are not online together.
  const [invitation, bo, late] = [await invite(ann, "single"), await otherDevice(), await otherDevice()];
  await ann.goto("#/");
  await join(bo, invitation, "Bonaventure");
  await see(bo, "Ann is away");
  await bo.goto("#/");
  await ann.goto("#/save/1");
  await see(ann, "against Bonaventure");
  await bo.goto("#/save/1");
  await see(bo, /go(es)? first/);
  const [first, second] = (await bo.getByText("You go first.").count()) ? [bo, ann] : [ann, bo];

  await late.goto(invitation);
  await see(late, "Another device has joined this game first");
  await late.close();

  await isKeptOffline(second);
  await second.evaluate(catchNotifications);
  await choose(second, "Notify me of my turn");
  await see(second, "You get a notification");
  await setHidden(second, true);
  await attack(first, WINNING[0]);
  await second.waitForFunction(() => document.title.startsWith("● Your turn"));
  await second.waitForFunction(() => globalThis.notified?.startsWith("Your turn: "));
  await see(first, "is away");
  await setHidden(second, false);
  await see(first, "is aiming");
  await assertFits(first);
  assert.equal(await first.getByRole("button", { name: "Send the link" }).count(), 0);
  await attack(second, MISSING[0]);
  await first.reload();

  await see(first, "Your turn");
  await first.context().setOffline(true);
  await attack(first, WINNING[1]);
  await see(first, "The relay cannot be reached");
  await assertFits(first);
  await first.context().setOffline(false);
  await attack(second, MISSING[1]);

  await see(first, "Your turn");
  await broker.stop();
  await attack(first, WINNING[2]);
  await second.goto(await copyLink(first));
  await attack(second, MISSING[2]);
  await broker.start();
  await attack(first, WINNING[3]);
  await attack(second, MISSING[3]);
  await attack(first, WINNING[4]);
  await see(first, "You win");
  await see(second, "answers were all true");

  await press(second.locator(".note"), "Rematch");
  await place(second, 0);
  await press(first, "Go to the rematch");
  await place(first, 0);
  await see(second, "You go first");
  await see(second, "Your turn");

  const opened = seen.map((message) => Buffer.from(message.split("/")[2] ?? "", "base64url").toString("latin1"));
  assert.ok(seen.length > 5 && seen.every((message) => /^(#\/turn\/|hello$|here$|away$)/.test(message)));
  assert.ok(!opened.some((message) => /Bonaventure|commit/.test(message)));
  forgetLostSockets(errors);
});

relayTest("lost, repeated, reordered and forged messages change nothing", PHONE, async (world) => {
  const { page: ann, otherDevice, broker, t } = world;
  const [bo, mishaps] = [await otherDevice(), new Set()];
  const PUBLISH = 3;
  await bo.routeWebSocket(broker.address, (page) => {
    const earlier = [];
    page.connectToServer().onMessage((packet) => {
      if (packet[0] >> 4 !== PUBLISH || !packet.includes("#/turn/")) return page.send(packet);
      earlier.unshift(packet);
      mishaps.add(earlier.length === 4 ? "lost" : "repeated");
      if (earlier.length !== 4) for (const again of [packet, ...earlier]) page.send(again);
    });
  });
  const vandal = await connectAsync(broker.address, { reconnectPeriod: 0 });
  t.after(() => vandal.end(true));
  vandal.subscribe("fogbound/+/+");
  vandal.on("message", (topic, message) => {
    if (!String(message).startsWith("#/turn/") || message.length < 150 || message.includes("AAAAAA")) return;
    for (const forged of [`${message.subarray(0, -8)}AAAAAA/1`, "#/id/planet:easy:1", "\u0000"])
      vandal.publish(topic, forged);
  });

  await join(bo, await invite(ann, "single"));
  const [first, second] = await inOrderOfPlay(ann, bo);
  for (const [number, square] of WINNING.entries()) {
    await attack(first, square);
    if (number < 4) await attack(second, MISSING[number]);
  }
  for (const page of [ann, bo]) await see(page, "answers were all true");
  assert.deepEqual([...mishaps].sort(), ["lost", "repeated"]);
  assert.equal((await api(bo, "GET", "/saves")).saves.length, 1);
});

webkitTest(
  "joins a live duel with Chromium, through a reload and a restart of the broker",
  async ({ t, base, broker, browser, click, find, type, until }) => {
    const errors = [];
    const ann = await (await openContext(t, { baseURL: base, ...PHONE }, errors, [base])).newPage();
    await browser.get(await invite(ann, "single"));
    await find("dialog input");
    await type(`Bo${Key.ENTER}`);
    await until(() => browser.executeScript(() => !document.querySelector("dialog")), "the dialog to close");
    await find("button", "Ready");
    await type("y");
    await see(ann, /(You go|Bo goes) first/);
    const annStarts = await ann.getByText("You go first.").count();
    for (const [number, square] of WINNING.entries()) {
      if (number > 0 || annStarts) await attack(ann, MISSING[number]);
      if (number === 1) await browser.navigate().refresh();
      if (number === 3) await broker.stop().then(broker.start);
      await find(".note h2", "Your turn");
      await until(
        () => browser.executeScript(() => !document.querySelector(".notes > .trouble:not(:empty)")),
        "the relay",
      );
      await click(`.cell[aria-label^="${square}"]`);
    }
    await find(".note", "You win");
    await find(".note", "Ann's answers were all true");
    await see(ann, "Bo sank the whole fleet in 5 attacks");
    forgetLostSockets(errors);
    assert.deepEqual(errors, []);
  },
  serveRelayedSite,
);

test("a site allows only the relay that it was built with", (t) => {
  const folder = temporaryFolder(t);
  const build = (relay) => spawnSync("node", [fromHere("../../../site/assemble.mjs"), enginePath(SITE), folder, relay]);
  const sources = (site) => /connect-src([^;"]*)/.exec(readFileSync(joinPath(site, "index.html"), "utf8"))?.[1];
  assert.equal(build("WSS://Example.org:8884/mqtt").status, 0);
  assert.deepEqual([sources(folder), sources(SITE)], [" 'self' wss://example.org:8884", undefined]);
  assert.ok(!siteFiles(SITE).some((path) => path.includes("mqtt")));
  for (const relay of ["example.org", "mqtt://example.org", "https://example.org", "wss://*", "wss://a;b", 'wss://a"b'])
    assert.match(String(build(relay).stderr), /WebSocket address/, relay);
});
