// Opens the page in Chromium, on both transports.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { fromHere, LAUNCH, serve, serveSite } from "./servers.js";

/** With `PAGE_FROM_DISK=1` the page's files are read from here, so that an edit to them needs no new build. */
const PAGE = process.env.PAGE_FROM_DISK && fromHere("../page");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
let launching;
after(async () => (await launching)?.close());

function serveFromDisk(route) {
  const { pathname } = new URL(route.request().url());
  const path = join(PAGE, pathname.startsWith("/static/") ? pathname.slice("/static".length) : "index.html");
  return route.fulfill(existsSync(path) ? { path } : { status: 404 });
}

/** Asks a route through the page's own transport. */
export function api(page, method, path, body) {
  const ask = async ([method, path, body]) => {
    const { send } = await import(new URL("api.js", document.querySelector("script[src]").src));
    return (await send(method, path, body)).json();
  };
  return page.evaluate(ask, [method, path, body]);
}

export const listSaves = async (page) => (await api(page, "GET", "/saves")).saves;

/** Errors in the console go to `errors`, and so do requests to an address that starts with none of `allowed`. */
export async function openContext(t, options, errors, allowed) {
  launching ??= chromium.launch(LAUNCH);
  const context = await (await launching).newContext({ reducedMotion: "reduce", ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (failure) => errors.push(failure.error().stack));
  const isAllowed = (address) => ["blob:", ...allowed].some((start) => address.startsWith(start));
  context.on("request", (request) => isAllowed(request.url()) || errors.push(request.url()));
  return context;
}

/** Any error in the console fails such a test, unless the test takes it from `errors`. */
export function testOn(transport, start) {
  return (name, options, body) =>
    test(`${transport}: ${name}`, { timeout: 180_000 }, async (t) => {
      const [server, errors] = [await start(t), []];
      const context = await openContext(t, { baseURL: server.base, ...options }, errors, [server.base]);
      if (PAGE && transport === "server")
        await context.route(({ pathname }) => !pathname.startsWith("/api/"), serveFromDisk);
      /** A phone with a storage of its own. */
      const otherDevice = async (base = server.guests ?? server.base) =>
        (await openContext(t, { baseURL: base, ...PHONE, ...options }, errors, [base])).newPage();
      /** The browser logs each refusal that comes over HTTP. */
      const expectRefusals = (...statuses) =>
        assert.deepEqual(
          errors.splice(0).map((error) => Number(/\b4\d\d\b/.exec(error)) || error),
          transport === "server" ? statuses : [],
        );
      await body({ ...server, t, context, errors, expectRefusals, otherDevice, page: await context.newPage() });
      assert.deepEqual(errors, []);
    });
}

export const serverTest = testOn("server", serve);
export const hostTest = testOn("server", (t) => serve(t, true));
export const siteTest = testOn("site", serveSite);

/** A test of what the site does in its own way: keeping saves, sharing them between tabs, files and addresses. */
export function bothTest(name, options, body) {
  serverTest(name, options, body);
  siteTest(name, options, body);
}

/** A test of the page, which is the same on both transports. `PAGE_TESTS_ON=site` runs it on the other one. */
export const pageTest = process.env.PAGE_TESTS_ON === "site" ? siteTest : serverTest;

/** No serious finding by axe-core, and nothing wider than the window. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
}

export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
export const cell = (page, row, col) => page.locator(`[data-cell="(${row}, ${col})"]`);
export const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** In a match. The subtitle has these words before the attack too; the heading only once it is answered. */
export const seeAttackOf = (page, name) => page.getByRole("heading", { name: `${name}'s ocean` }).waitFor();

export const PIXEL = Buffer.from("R0lGODlhAgABAIAAAP8AAAAAACwAAAAAAgABAAACAgQKADs=", "base64");
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** The link in the open dialog, once its QR code is there too. */
export async function shownLink(page) {
  await page.getByRole("img", { name: "QR code" }).waitFor();
  return page.getByLabel("The link", { exact: true }).inputValue();
}

export const isKeptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** In Battleship. */
export async function attack(page, row, col) {
  await cell(page, row, col).click();
  await see(page, `at (${row}, ${col})`);
}

/** Chooses from a board screen's menu. */
export async function choose(page, name) {
  await press(page, "Menu");
  await agree(page, name);
}

/** Presses a button of the open dialog. */
export const agree = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
export const named = (page, name) => page.getByRole("gridcell", { name }).first().waitFor();

export async function type(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Walks in Strange Planet, by steps such as `UUR`. */
export const walk = (page, steps) =>
  type(
    page,
    [...steps].map((step) => ({ U: "k", D: "j", L: "h", R: "l" })[step]),
  );

/** Asks for a hint, and agrees if asked. */
export async function askForHint(page) {
  await page.keyboard.press("i");
  await page.locator(".note.hint, dialog").waitFor();
  if (await page.locator("dialog").count()) await page.keyboard.press("y");
  await page.locator(".note.hint").waitFor();
}

/** Plays hints until the game ends. */
export async function followHints(page, atEach) {
  while (!(await page.locator(".note.good, .note.bad").count())) {
    await askForHint(page);
    await atEach?.();
    await page.keyboard.press("y");
    await page.locator(".note.hint").waitFor({ state: "detached" });
  }
}

/** Drags a finger from the middle of an element. */
export async function swipe(page, element, [right, down], restMs = 0) {
  const { x, y, width, height } = await element.boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x: x + width / 2 + share * right, y: y + height / 2 + share * down }],
    });
  await touch("touchStart", 0);
  await page.waitForTimeout(restMs);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
  await touch("touchEnd");
}

/** Presses a button, and gives the path of the file that it downloads. */
export async function downloadBy(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  return file.path();
}

/** The browser logs each request that failed while the network or the server was away. */
export function forgetOutage(errors) {
  errors.splice(0, Infinity, ...errors.filter((error) => !error.includes("net::ERR_")));
}
