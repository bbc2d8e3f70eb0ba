// The duel: against the computer, and at one screen.
import assert from "node:assert/strict";
import { attack, place, readFleet, SHIPS, settle, square, start } from "./duelling.js";
import { assertFits } from "./fitting.js";
import {
  agree,
  api,
  assertAccessible,
  bothTest,
  choose,
  forgetOutage,
  PHONE,
  pageTest,
  press,
  see,
  serverTest,
} from "./harness.js";

async function takeScreen(page) {
  await see(page, /Pass the screen to|your (turn|salvo)/);
  // Whoever placed last keeps the screen, if they attack first.
  if (await page.locator(".note", { hasText: "You go first" }).count()) return;
  assert.equal(await page.locator(".cell, .small-ocean").count(), 0);
  await settle(page);
  await press(page, /^I am/);
  await page.locator(".cell").first().waitFor();
}

bothTest("a duel with the computer resumes, ends, is reviewed and has a rematch", PHONE, async ({ page }) => {
  await page.goto("#/duel");
  await see(page, "Start the duel");
  await assertAccessible(page);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.getByRole("radio", { name: "Computer: hard" }).check();
  const { y, height } = await page.getByRole("button", { name: "Start the duel" }).boundingBox();
  assert.ok(y + height <= 640, `the button ends at ${y + height}`);
  await press(page, "Start the duel");
  await see(page, "Place your fleet");
  await assertFits(page);
  await assertAccessible(page);
  await settle(page);
  const ships = async () => {
    await see(page, "Place your fleet");
    // The cells come a moment after the words.
    await page.locator(".board .cell").first().waitFor();
    return page.locator(".board").innerHTML();
  };
  const before = await ships();
  await page.reload();
  assert.equal(await ships(), before);
  await settle(page);
  await press(page, "Shuffle");
  await press(page, "Ready");
  for (const name of ["A1", "E5"]) {
    await attack(page, name);
    await see(page, new RegExp(`You: .*${name}`));
    await page.reload();
  }
  await see(page, "Your turn");
  await assertFits(page);
  await assertAccessible(page);
  await settle(page);
  await choose(page, "Resign");
  await agree(page, "Resign");
  await see(page, "Player has 0 wins, and Computer (hard) has 1.");
  await assertFits(page);
  await page.keyboard.press("v");
  await see(page, "The advisor would need");
  await page.getByRole("heading", { name: "Your fleet" }).waitFor();
  await assertFits(page);
  await choose(page, "Chart and notes");
  await page.locator("dialog .chart").waitFor();
  await see(page, "Vary your fleets");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/save\/1\/review\/0\/2$/);
  await page.reload();
  await page.locator(".cell.played").waitFor();
  // The review comes after the board, and its words change the room that the board has.
  await page.locator(".chart").waitFor({ state: "attached" });
  await assertFits(page);
  // The first attack, in a corner, is one to retry.
  await page.keyboard.press("ArrowLeft");
  await see(page, /Better/);
  await page.keyboard.press("r");
  await square(page, "A2").click();
  await see(page, /at A2 was/);
  await page.keyboard.press("v");
  await see(page, "Computer (hard) wins");
  await page.keyboard.press("g");
  await see(page, "Place your fleet");
  await page.goto("#/scores");
  await see(page, "Computer (hard)");
});

pageTest("two people fire salvos at one screen, and the hand-over shows nothing", PHONE, async ({ page }) => {
  await start(page, "A friend at this screen", "salvo");
  for (const _ of SHIPS) {
    await takeScreen(page);
    await place(page, 0);
  }
  for (const salvo of [["A1", "A2"], ["J1", "J2"], ["A3", "B1"], ["J3"]]) {
    await takeScreen(page);
    await attack(page, ...salvo);
    await press(page, "Fire the salvo");
    await see(page, "Now it is");
    await press(page, "Pass the screen");
  }
  await takeScreen(page);
  await attack(page, "B2", "C1");
  await press(page, "Fire the salvo");
  await see(page, "sank the whole fleet in 5 attacks");
  await assertFits(page);
});

pageTest("at one screen, a resignation after your own attack is yours", PHONE, async ({ page }) => {
  await start(page, "A friend at this screen");
  for (const _ of SHIPS) {
    await takeScreen(page);
    await place(page, 0);
  }
  await takeScreen(page);
  const [name] = (await page.locator(".note h2").innerText()).split(",");
  await attack(page, "J1");
  await see(page, "Now it is");
  await choose(page, "Resign");
  await agree(page, "Resign");
  await see(page, `${name} resigned`);
});

serverTest("an attack from a stale tab is refused with a message", PHONE, async ({ page, expectRefusals }) => {
  await start(page, "Computer: easy");
  await place(page, 0);
  await see(page, "Your turn");
  const order = async (order) => {
    const { version } = await api(page, "GET", "/saves/1");
    await api(page, "POST", "/saves/1/orders", { version, ...order });
  };
  await order({ order: "play", action: "9 9" });
  await order({ order: "computer" });
  await attack(page, "A1");
  await see(page, "has moved on");
  await see(page, /You: .*J10/);
  expectRefusals(409);
});

serverTest("a fleet that is mended during an outage is judged afresh", PHONE, async ({ page, context, errors }) => {
  await start(page, "Computer: easy");
  await readFleet(page, 0);
  await page.keyboard.press("ArrowDown");
  await see(page, "overlaps");
  await context.setOffline(true);
  await page.keyboard.press("ArrowDown");
  await page.locator("#alert:not(:empty)").waitFor();
  await context.setOffline(false);
  assert.equal(await page.getByText("overlaps").count(), 0);
  await press(page, "Ready");
  await see(page, "Your turn");
  assert.equal((await api(page, "GET", "/saves/1")).game.view.fleet[0].row, 2);
  forgetOutage(errors);
});

serverTest(
  "without guests, the program says how to host a live game, and offers a link to a fleet",
  PHONE,
  async ({ page }) => {
    await page.goto("#/duel");
    await page.getByRole("radio", { name: "another device" }).check();
    await see(page, "fogbound serve --guests");
    await page.getByRole("link", { name: "Make a link to a fleet" }).click();
    await page.waitForURL(/editor\/ocean/);
  },
);
