// One whole game in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve, serveSite } from "./servers.js";

const LAUNCH = { browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" };

for (const [transport, start] of Object.entries({ server: serve, site: serveSite })) {
  test(`${transport}: a game is won and reviewed in Firefox`, { timeout: 180_000 }, async (t) => {
    const { base } = await start(t);
    const browser = await puppeteer.launch(LAUNCH);
    t.after(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${base}#/id/planet:easy:3`);
    await page.locator("[aria-label=Hint]").click();
    await page.locator("dialog .primary").click();
    while (!(await page.$(".note.good"))) {
      await page.locator(".note.hint button").click();
      await page.waitForSelector(".note.hint", { hidden: true });
      await page.keyboard.press("i");
    }
    await page.reload();
    await page.locator(".note.good a").click();
    await page.waitForSelector("::-p-text(Accuracy 100%)");
    assert.ok((await page.$eval(".you use", (astronaut) => astronaut.getBBox().width)) > 0);
    assert.deepEqual(errors, []);
  });
}
