// Runs the real program, and opens it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const PROGRAM = process.env.FOGBOUND ?? new URL("../../../target/debug/fogbound", import.meta.url).pathname;
/** With `PAGE_FROM_DISK=1` the page's files are read from here, so that an edit to them needs no new build. */
const PAGE = process.env.PAGE_FROM_DISK && new URL("../page", import.meta.url).pathname;
let launching;
after(async () => (await launching)?.close());

export async function serve(t) {
  const home = mkdtempSync(join(tmpdir(), "fogbound-"));
  const env = { ...process.env, FOGBOUND_HOME: home };
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--no-open"], { env, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const stop = () => server.kill("SIGKILL") && exited;
  t.after(async () => {
    await stop();
    rmSync(home, { recursive: true });
  });
  const url = String((await once(server.stdout, "data"))[0])
    .trim()
    .slice(0, -1);
  return { url, home, stop, run: (...args) => execFileSync(PROGRAM, args, { env, encoding: "utf8", stdio: "pipe" }) };
}

function serveFromDisk(route) {
  const { pathname } = new URL(route.request().url());
  const path = join(PAGE, pathname.startsWith("/static/") ? pathname.slice("/static".length) : "index.html");
  return route.fulfill(existsSync(path) ? { path } : { status: 404 });
}

/** A test with a server and a page. Any error in the console fails it, unless the test takes it from `errors`. */
export function pageTest(name, options, body) {
  test(name, { timeout: 180_000 }, async (t) => {
    const server = await serve(t);
    launching ??= chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
    const context = await (await launching).newContext({ baseURL: server.url, reducedMotion: "reduce", ...options });
    t.after(() => context.close());
    if (PAGE) await context.route(({ pathname }) => !pathname.startsWith("/api/"), serveFromDisk);
    const errors = [];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (failure) => errors.push(failure.error().stack));
    context.on("request", (request) => request.url().includes(server.url) || errors.push(request.url()));
    await body({ ...server, context, errors, page: await context.newPage() });
    assert.deepEqual(errors, []);
  });
}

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

/** Plays hints until the game ends. */
export async function followHints(page) {
  const [hint, ending] = [page.locator(".note.hint"), page.locator(".note.good, .note.bad")];
  while (!(await ending.count())) {
    await page.keyboard.press("i");
    await hint.waitFor();
    await page.keyboard.press("y");
    await hint.waitFor({ state: "detached" });
  }
}
