// How the site keeps its saves, whatever the browser's storage does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chromium } from "playwright-core";
import {
  agree,
  api,
  askForHint,
  attack,
  downloadBy,
  isKeptOffline,
  listSaves,
  press,
  see,
  siteTest,
} from "./harness.js";
import { fromHere, serveSite, temporaryFolder, WHOLE_BROWSER } from "./servers.js";

const movesOfEach = async (page) => (await listSaves(page)).map(({ moves }) => moves);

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
  await see(page, "Games are not being saved");
  await press(page, /^Switch between/);
  await press(page, /^Small Battleship/);
  await attack(page, 0, 0);
  await attack(page, 1, 1);
  await see(page, "the browser refuses it");
  await askForHint(page);
});

siteTest(
  "moves that a lost connection kept from being stored are exported, and outlive a reload",
  {},
  async ({ page }) => {
    await page.goto("#/id/battleship:small:1");
    await attack(page, 0, 0);
    const loseConnection = () => {
      IDBDatabase.prototype.transaction = () => {
        throw new DOMException("", "UnknownError");
      };
    };
    for (const worker of page.workers()) await worker.evaluate(loseConnection);
    for (const square of [1, 2, 3]) await attack(page, square, square);
    await see(page, "lost its connection");
    await page.getByRole("link", { name: "Export all" }).click();
    await see(page, "not being saved");
    const [exported] = JSON.parse(
      readFileSync(await downloadBy(page, () => page.locator(".note button").click())),
    ).saves;
    assert.equal(exported.export.position, 4);

    await page.reload();
    await see(page, "4 moves");
    assert.deepEqual(await movesOfEach(page), [4]);
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("unsaved"))), []);
  },
);

siteTest("a tab learns that another has deleted a save", {}, async ({ page, context }) => {
  await page.goto("#/id/battleship:small:1");
  await attack(page, 0, 0);
  const other = await context.newPage();
  await other.goto("./");
  await api(other, "DELETE", "/saves/1");
  assert.deepEqual(await listSaves(page), []);
});

for (const format of [1, 2]) {
  siteTest(`the entries of format ${format} open, and a newer database is left alone`, {}, async ({ page }) => {
    const entries = JSON.parse(readFileSync(fromHere(`../../../tests/cli/fixtures/browser-${format}.json`)));
    const store = ([version, entries]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("fogbound", version);
        opening.onupgradeneeded = ({ oldVersion }) => {
          const table = !oldVersion && opening.result.createObjectStore("entries");
          for (const [key, value] of entries) table.put(value, key);
        };
        opening.onsuccess = () => resolve(opening.result.close());
      });
    await page.route("**/blank", (route) =>
      route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }),
    );
    await page.goto("blank");
    await page.evaluate(store, [format, entries]);
    await page.goto("./");
    await see(page, "Playing as Zoë");
    await page.waitForFunction(() => document.querySelector(".me img")?.naturalWidth);
    const saves = await listSaves(page);
    assert.equal(saves.length, entries.filter(([key]) => key.startsWith('{"save"')).length);
    for (const { save } of saves) assert.equal((await api(page, "GET", `/saves/${save}`)).trouble, null);

    // The first write stores the upgraded entries.
    await api(page, "PUT", "/preferences", { letters: true });
    await page.reload();
    await see(page, "Playing as Zoë");
    assert.deepEqual(await listSaves(page), saves);

    await page.evaluate(store, [3, []]);
    await page.reload();
    await see(page, "a newer Fogbound has used it");
  });
}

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
  await api(page, "POST", "/saves", { game: "planet" });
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
  await page.getByRole("link", { name: "Saves" }).click();
  await press(page, "Delete save 2");
  await agree(page, "Delete");
  await page.getByText("2. Strange Planet").waitFor({ state: "detached" });
  await page.goto("#/save/1");
  await page.reload();
  await see(page, "at (2, 2)");
  assert.deepEqual(await movesOfEach(page), [1]);
  await quota.send("Storage.overrideQuotaForOrigin", { origin });
  await page.getByText("Not saved").waitFor({ state: "detached" });
  assert.deepEqual(await movesOfEach(page), [3]);
});
