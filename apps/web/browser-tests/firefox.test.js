// One whole game in Firefox, on the server and on the site.
import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { serve, serveSite } from "./servers.js";

const LAUNCH = { channel: "moz-firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" };

for (const [transport, start] of Object.entries({ server: serve, site: serveSite })) {
  test(`${transport}: a game is won and reviewed in Firefox`, { timeout: 180_000 }, async (t) => {
    const { base } = await start(t);
    const browser = await firefox.launch(LAUNCH);
    t.after(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${base}#/id/planet:easy:3`);
    await page.getByRole("button", { name: "Hint" }).click();
    await page.getByRole("button", { name: "Show a hint" }).click();
    for (;;) {
      await page.getByRole("button", { name: "Play it" }).click();
      await page.locator(".note.hint").waitFor({ state: "detached" });
      if (await page.locator(".note.good").count()) break;
      await page.keyboard.press("i");
    }
    await page.reload();
    await page.getByRole("link", { name: "Review" }).click();
    await page.getByRole("heading", { name: "Accuracy 100%" }).waitFor();
    assert.ok((await page.locator(".you use").evaluate((astronaut) => astronaut.getBBox().width)) > 0);
    assert.deepEqual(errors, []);
  });
}
