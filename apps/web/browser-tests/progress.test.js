// Stars, statistics, puzzles, and where the home screen leads.
import assert from "node:assert/strict";
import { assertFits, findFaults, SIZES } from "./fitting.js";
import { api, assertAccessible, bothTest, cell, PHONE, pageTest, press, see, serverTest, walk } from "./harness.js";

const SMALL_PHONE = { ...PHONE, viewport: SIZES[0] };

/** Plays the hints, and gives the save. */
async function followToTheEnd(page, id) {
  let table = await api(page, "POST", "/saves", { id });
  const order = (body) => api(page, "POST", `/saves/${table.save}/orders`, { version: table.version, ...body });
  table = await order({ order: "assist" });
  while (table.game.status === "playing") {
    const { hint } = await api(page, "GET", `/saves/${table.save}/hint`);
    table = await order({ order: "play", action: hint.action });
  }
  return table.save;
}

pageTest("home leads on, with the duel on a phone's first screen", SMALL_PHONE, async ({ page }) => {
  await page.goto("./");
  await see(page, "Start with a lesson");
  await page.goto(`#/save/${await followToTheEnd(page, "planet:lesson-1:0")}`);
  await page.locator(".stars .earned").nth(2).waitFor();
  await see(page, "No win on this level is better.");
  await assertFits(page);
  await page.setViewportSize(SIZES[0]);
  await followToTheEnd(page, "planet:normal:1");
  await api(page, "POST", "/saves", { id: "encounter:houses:1" });
  await api(page, "POST", "/saves", { id: "planet:tricky:1" });
  await page.goto("./");
  await see(page, "Continue");
  const labels = await page.locator(".leads b").allTextContents();
  assert.deepEqual(labels, ["Next lesson", "Daily level", "Puzzles", "Next difficulty", "Battleship duel"]);
  const { y, height } = await page.locator(".leads button").last().boundingBox();
  assert.ok(y + height <= SIZES[0].height, `${y}`);
  await assertAccessible(page);
  await press(page, /^Next difficulty/);
  await see(page, "Shortest way needs");
  await assertFits(page);
});

/** Holds back the stars of the next game to end. Gives a function that lets them come. */
function holdStars(page) {
  const held = new Promise((resolve) => page.route("**/rating", resolve, { times: 1 }));
  return async () => (await held).continue();
}

for (const viewport of [...SIZES, { width: 1280, height: 720 }]) {
  serverTest(`late stars take nothing away at ${viewport.width}×${viewport.height}`, { viewport }, async ({ page }) => {
    await page.goto("#/id/planet:lesson-7:0");
    const releaseStars = holdStars(page);
    await see(page, "Round 0");
    await walk(page, "URRU");
    const review = page.getByRole("link", { name: "Review" });
    await review.hover();
    await page.mouse.down();
    const [told, place] = [await page.locator("#news").textContent(), await review.boundingBox()];
    await releaseStars();
    await page.locator(".stars").waitFor();
    assert.deepEqual(await review.boundingBox(), place);
    assert.ok((await page.locator("#news").textContent()).startsWith(`${told}Stars: 0 of 3.`));
    assert.ok(await review.evaluate((link) => link === document.activeElement));
    await page.mouse.up();
    await see(page, "Accuracy");
  });
}

bothTest("a mistake shows in the statistics and becomes a puzzle", SMALL_PHONE, async ({ page }) => {
  await page.goto("#/id/planet:lesson-7:0");
  await see(page, "Round 0");
  await walk(page, "URRU");
  await see(page, "2 mistakes");
  await page.goto("#/statistics");
  await see(page, "Commonest slips");
  await see(page, "50%");
  await assertAccessible(page);

  await page.goto("./");
  await press(page, "Puzzles 1 from your mistakes");
  await page.getByRole("link", { name: "Next puzzle" }).click();
  await see(page, "move 4 of your save 1");
  await cell(page, 2, 2).tap();
  await see(page, "Not that one.");
  await press(page, "Show me");
  await see(page, "comes back in 3 days");
  await assertAccessible(page);
  await page.reload();
  await see(page, "missed before");
});

pageTest("every game's puzzles fit a phone and take their answer", SMALL_PHONE, async ({ page }) => {
  await page.goto("./");
  for (const game of ["planet", "battleship", "encounter"]) {
    const id = `${game}:puzzle-3:42`;
    await page.goto(`#/puzzle/${id}`);
    await see(page, id);
    await assertFits(page);
    const { answer } = await api(page, "POST", `/puzzles/${id}`, null);
    if (game === "encounter") await press(page, "Show me");
    else await cell(page, ...answer.split(" ")).tap();
    await see(page, game === "encounter" ? "right answer" : "Right!");
    await assertFits(page);
  }
  // The plan shows the sums of the answer.
  await page.locator(".room.evidence .good").nth(1).waitFor();
  assert.equal(await page.locator(".room.evidence .bad").count(), 0);
});

pageTest("a house with long sums fits a phone, and the review shows the stars", SMALL_PHONE, async ({ page }) => {
  await page.goto("./");
  await page.goto(`#/save/${await followToTheEnd(page, "encounter:houses:2200655897")}`);
  await see(page, "sound play");
  assert.deepEqual(await page.evaluate(findFaults), []);
  await page.getByRole("link", { name: "Review" }).click();
  await page.locator(".note.hint .stars").waitFor();
});

pageTest("the statistics review old games and draw their charts", SMALL_PHONE, async ({ page }) => {
  await page.goto("./");
  for (let seed = 0; seed < 6; seed += 1) {
    const { save, version } = await api(page, "POST", "/saves", { id: `planet:tricky:${seed}` });
    await api(page, "POST", `/saves/${save}/orders`, { version, order: "play", action: "resign" });
  }
  await page.goto("#/statistics");
  await page.getByRole("img", { name: /^Win rate over time: 0% in 3 games .*; 0% in 3 games/ }).waitFor();
  await page.getByText("still to review").waitFor({ state: "hidden" });
  assert.equal((await api(page, "GET", "/statistics")).unrated, 0);
  await assertAccessible(page);
});
