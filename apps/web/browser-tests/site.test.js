// What only the site has to get right.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { enginePath } from "./built-site.js";
import { api, askForHint, cell, listSaves, press, see, siteTest } from "./harness.js";
import { fromHere, SITE, serveSite, temporaryFolder, WHOLE_BROWSER } from "./servers.js";

const isKeptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const versionOf = (page) => page.evaluate(() => /v-\w+/.exec(document.querySelector("script").src)[0]);
const cacheCount = (page) => page.evaluate(async () => (await caches.keys()).length);

async function attack(page, row, col) {
  await cell(page, row, col).click();
  await see(page, `at (${row}, ${col})`);
}

/** Builds the site again into `folder`, from an engine that has one more, empty, section. */
function publishNewVersion(t, folder) {
  const engine = join(temporaryFolder(t), "engine.wasm");
  cpSync(enginePath(folder), engine);
  appendFileSync(engine, Buffer.from([0, 1, 0]));
  execFileSync("node", [fromHere("../../../site/assemble.mjs"), engine, folder]);
  // The file server tells a change by its time, in whole seconds.
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), new Date(), new Date(Date.now() + 9000));
}

/** Ends once the new service worker has either taken over or given up. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return worker.state;
  });
}

siteTest(
  "the home screen shows before the engine, and a press waits for it",
  { serviceWorkers: "block" },
  async ({ page }) => {
    const held = new Promise((resolve) => page.route("**/engine.wasm", resolve));
    await page.goto("index.html");
    for (const _ of [1, 2]) await press(page, /^Small Battleship/);
    await (await held).continue();
    await see(page, "Ships may touch");
    assert.equal((await listSaves(page)).length, 1);
  },
);

siteTest("an engine that does not load is named", { serviceWorkers: "block" }, async ({ page }) => {
  await page.route("**/engine.wasm", (route) => route.fulfill({ body: "<p>Sign in to use this network" }));
  await page.goto("#/id/planet:easy:3");
  await see(page, "The game did not load");
});

siteTest("the content policy stops a script in the page", {}, async ({ page, errors }) => {
  await page.goto("./");
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { text: "window.hasRun = true" })),
  );
  assert.equal(await page.evaluate(() => window.hasRun), undefined);
  assert.match(errors.pop(), /Content Security Policy/);
});

siteTest("it works offline after the first visit", {}, async ({ page, stop, context }) => {
  await page.goto("./");
  await isKeptOffline(page);
  await stop();
  await page.close();
  const later = await context.newPage();
  await later.goto("index.html?from=mail#/id/battleship:small:1");
  await attack(later, 0, 0);
  await askForHint(later);
  await later.goto("./#/editor");
  await see(later, "It can be won");
});

siteTest(
  "a new version leaves an open page its own files, and keeps the games",
  {},
  async ({ page, context, folder, t }) => {
    await page.goto("#/id/battleship:small:1");
    await attack(page, 0, 0);
    await isKeptOffline(page);
    publishNewVersion(t, folder);
    assert.equal(await update(page), "activated");
    const newer = await context.newPage();
    await newer.goto(page.url());
    assert.notEqual(await versionOf(newer), await versionOf(page));
    await attack(newer, 1, 1);

    await page.getByRole("link", { name: "Saves" }).click();
    await see(page, "2 moves");
    assert.equal(await cacheCount(page), 2);
    await page.close();
    await newer.reload();
    await see(newer, "at (1, 1)");
    while ((await cacheCount(newer)) > 1);
  },
);

siteTest("a version that is only half published is not taken up", {}, async ({ page, folder, t, errors }) => {
  await page.goto("./");
  await isKeptOffline(page);
  const old = await versionOf(page);
  publishNewVersion(t, folder);
  cpSync(join(SITE, "index.html"), join(folder, "index.html"));
  assert.equal(await update(page), "redundant");
  await page.reload();
  await see(page, "Playing as");
  assert.equal(await versionOf(page), old);
  assert.ok(errors.splice(0).every((error) => /integrity|Failed to fetch|Cache.addAll/i.test(error)));
});

siteTest("leaving a screen ends its slow job, and the page works meanwhile", {}, async ({ page }) => {
  await page.goto("#/saves");
  await see(page, "No saves");
  // The next job will never end by itself.
  const jobWorker = page.workers()[1];
  await jobWorker.evaluate(() => {
    JSON.parse = () => {
      for (;;);
    };
  });
  await page.goto("#/editor");
  await see(page, "Checking…");
  await page.getByRole("button", { name: "Swamp" }).waitFor();
  assert.deepEqual(await listSaves(page), []);
  await Promise.all([jobWorker.waitForEvent("close"), page.getByRole("link", { name: "Scores" }).click()]);
  await page.goto("#/editor");
  await see(page, "It can be won");
});

siteTest("two tabs that make the same move at once make it once", {}, async ({ page, context }) => {
  await page.goto("#/id/encounter:classic:1");
  await see(page, "Turns left");
  const other = await context.newPage();
  await other.goto(page.url());
  const tabs = [page, other];
  const versions = await Promise.all(tabs.map(async (tab) => (await api(tab, "GET", "/saves/1")).version));
  const sent = tabs.map((tab, index) =>
    api(tab, "POST", "/saves/1/orders", { version: versions[index], order: "play", action: "wait" }),
  );
  assert.deepEqual((await Promise.allSettled(sent)).map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  assert.equal((await listSaves(other))[0].moves, 1);
});

siteTest("a browser that refuses storage says so, and can still play", {}, async ({ page, context }) => {
  const refuse = (name) =>
    `Object.defineProperty(self, "${name}", { get() { throw new DOMException("", "SecurityError"); } });`;
  await page.addInitScript(refuse("localStorage"));
  await context.route("**/database.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: refuse("indexedDB") + (await response.text()) });
  });
  await page.goto("./");
  await see(page, "Games will not be saved");
  await press(page, /^Switch between/);
  await press(page, /^Small Battleship/);
  await attack(page, 0, 0);
  await attack(page, 1, 1);
  await see(page, "the browser refuses it");
  await askForHint(page);
});

siteTest("the entries of format 1 open, and a newer database is left alone", {}, async ({ page }) => {
  const entries = JSON.parse(readFileSync(fromHere("../../../tests/cli/fixtures/browser-1.json")));
  const store = ([version, entries]) =>
    new Promise((resolve) => {
      const opening = indexedDB.open("fogbound", version);
      opening.onupgradeneeded = () => {
        const table = version === 1 && opening.result.createObjectStore("entries");
        for (const [key, value] of entries) table.put(value, key);
      };
      opening.onsuccess = () => resolve(opening.result.close());
    });
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }),
  );
  await page.goto("blank");
  await page.evaluate(store, [1, entries]);
  await page.goto("./");
  await see(page, "Playing as Zoë");
  await page.waitForFunction(() => document.querySelector(".me img")?.naturalWidth);
  const saves = await listSaves(page);
  assert.equal(saves.length, entries.filter(([key]) => key.includes("save")).length);
  for (const { save } of saves) assert.equal((await api(page, "GET", `/saves/${save}`)).trouble, null);

  await page.evaluate(store, [2, []]);
  await page.reload();
  await see(page, "a newer Fogbound has used it");
});

test("a real profile can install it, is asked to keep it, survives a full quota, and has the game after a restart", {
  timeout: 180_000,
}, async (t) => {
  const { base } = await serveSite(t);
  let context;
  t.after(() => context.close());
  const profile = temporaryFolder(t);
  const launch = () => chromium.launchPersistentContext(profile, { ...WHOLE_BROWSER, baseURL: base });
  context = await launch();
  let page = await context.newPage();
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Object.assign(window, { wasAsked: true });
  });
  await page.goto("#/id/battleship:small:1");
  await attack(page, 0, 0);
  assert.ok(await page.evaluate(() => window.wasAsked));
  await isKeptOffline(page);
  const devtools = await context.newCDPSession(page);
  assert.deepEqual((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  await context.close();

  // Chromium looks at the quota afresh only now and then, so it is set before the first write.
  context = await launch();
  page = await context.newPage();
  const [quota, { origin }] = [await context.newCDPSession(page), new URL(base)];
  await quota.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto("#/save/1");
  await see(page, "at (0, 0)");
  await attack(page, 1, 1);
  await attack(page, 2, 2);
  await see(page, "it is full");
  assert.equal((await listSaves(page))[0].moves, 1);
  await quota.send("Storage.overrideQuotaForOrigin", { origin });
  await attack(page, 3, 3);
  assert.equal(await page.getByText("Not saved").count(), 0);
  assert.deepEqual(
    (await listSaves(page)).map(({ moves }) => moves),
    [4],
  );
});
