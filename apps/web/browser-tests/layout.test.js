// Every game fits a phone, and nothing moves under the pointer.
import assert from "node:assert/strict";
import { assertFits, findFaults, SIZES } from "./fitting.js";
import { api, askForHint, assertAccessible, cell, followHints, named, pageTest, press, see, swipe } from "./harness.js";

pageTest("every game's play, hint, end and review fit a phone", { hasTouch: true }, async ({ page }) => {
  await page.goto("./");
  for (const { name, presets } of (await api(page, "GET", "/home")).games) {
    for (const preset of presets.filter(({ seeded }) => seeded)) {
      let table = await api(page, "POST", "/saves", { id: `${name}:${preset.name}:5` });
      await page.goto(`#/save/${table.save}`);
      await page.locator(".note.plain").waitFor();
      await assertFits(page);
      await askForHint(page);
      await assertFits(page);

      table = await api(page, "GET", `/saves/${table.save}`);
      for (let move = 0; table.stage !== "over"; move += 1) {
        const action = move < 8 ? (table.game.legal[move % 3] ?? table.game.legal[0]) : "resign";
        table = await api(page, "POST", `/saves/${table.save}/orders`, {
          version: table.version,
          order: "play",
          action,
        });
      }
      await page.reload();
      await page.locator(".note.good, .note.bad").waitFor();
      await assertFits(page);
      await page.getByRole("link", { name: "Review" }).click();
      await see(page, "Your moves");
      await assertFits(page);
      for (const number of [1, 2, 3]) {
        await press(page, "On a move");
        await see(page, `Move ${number} of`);
        await assertFits(page);
      }
    }
    await assertAccessible(page);
  }
});

pageTest("each course's last lesson fits a phone, and says that the course is done", {}, async ({ page }) => {
  await page.goto("./");
  for (const { name, presets } of (await api(page, "GET", "/home")).games) {
    const { save } = await api(page, "POST", "/saves", {
      game: name,
      preset: presets.findLast(({ seeded }) => !seeded).name,
    });
    await page.goto(`#/save/${save}`);
    await page.locator(".note.plain").waitFor();
    await assertFits(page);
    await followHints(page);
    await see(page, "course is done");
    await page.locator(".stars").waitFor();
    await assertFits(page);
  }
});

pageTest("the heat map stays on, and nothing moves, from one attack to the next", {}, async ({ page }) => {
  await page.goto("#/id/battleship:standard:1");
  await api(page, "PUT", "/preferences", { asks_before_help: false });
  await page.reload();
  await see(page, "0 attacks");
  const places = () =>
    page
      .locator(".buttons button, .cells")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const before = await places();
  await page.keyboard.press("o");
  await named(page, /\(9, 9\).*%/);
  await cell(page, 9, 9).evaluate((corner) =>
    new MutationObserver(() => {
      window.hasBlinked ||= !corner.textContent;
    }).observe(corner, { childList: true }),
  );
  await cell(page, 4, 4).click();
  await see(page, "1 attack");
  await askForHint(page);
  assert.deepEqual([await page.evaluate(() => Boolean(window.hasBlinked)), await places()], [false, before]);
});

pageTest(
  "a large ocean zooms and pans, and a narrow one fits",
  { viewport: SIZES[0], hasTouch: true },
  async ({ page }) => {
    const open = async (rows, cols) => {
      await page.goto("./");
      const buffer = Buffer.from(`rows = ${rows}\ncols = ${cols}\n[[ship]]\nname = "A"\nsize = 2`);
      await page.locator("[type=file]").setInputFiles({ name: "ocean", mimeType: "text/plain", buffer });
      await see(page, "0 attacks");
    };
    await open(26, 26);
    const side = async () => (await cell(page, 0, 0).boundingBox()).width;
    const small = await side();
    await press(page, "Zoom");
    assert.ok((await side()) > 2 * small);
    await swipe(page, page.locator(".board"), [-120, -120]);
    await page.waitForFunction(() => document.querySelector(".board").scrollLeft > 50);
    await see(page, "0 attacks");

    await page.setViewportSize({ width: 1280, height: 720 });
    await open(26, 1);
    assert.deepEqual(await page.evaluate(findFaults), []);
  },
);

pageTest("the assistant fits a phone", { hasTouch: true }, async ({ page }) => {
  await page.goto("#/assistant");
  for (const answer of ["Miss", "Hit", "Miss", "Hit"]) {
    await page.locator("[aria-busy=false].board-screen").waitFor();
    await assertFits(page);
    await press(page, answer);
  }
  await api(page, "POST", "/assistant/orders", { order: "enter", square: { row: 9, col: 9 }, answer: "sunk Carrier" });
  await page.reload();
  await see(page, "cannot all be true");
  await assertFits(page);
});
