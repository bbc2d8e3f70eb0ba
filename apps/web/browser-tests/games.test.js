import assert from "node:assert/strict";
import {
  agree,
  api,
  assertAccessible,
  bothTest,
  cell,
  choose,
  followHints,
  listSaves,
  PHONE,
  PIXEL,
  pageTest,
  press,
  see,
  seeAttackOf,
  serverTest,
} from "./harness.js";

bothTest("Strange Planet, with a reload, Back and the review", { colorScheme: "dark" }, async ({ page }) => {
  await page.goto("./");
  await see(page, "Playing as");
  await assertAccessible(page);
  await page.goto("#/id/planet:normal:7");
  await cell(page, 7, 0).dblclick();
  await see(page, "Round 1");
  await cell(page, 0, 0).click({ button: "right" });
  await page.getByRole("gridcell", { name: /\(0, 0\).*marked/ }).waitFor();
  await page.reload();
  await see(page, "Round 1");
  await page.getByRole("gridcell", { name: /\(0, 0\).*marked/ }).waitFor();
  assert.match(page.url(), /\/save\/1$/);
  assert.equal((await listSaves(page))[0].assisted, false);

  for (const [key, round] of [
    ["k", 2],
    ["u", 1],
    ["r", 2],
    ["b", 0],
  ]) {
    await page.keyboard.press(key);
    if ("ub".includes(key)) await agree(page, key === "u" ? "Undo" : "Restart");
    await see(page, `Round ${round}`);
  }
  await press(page, "Safe cells");
  await page
    .getByRole("gridcell", { name: /proved safe/ })
    .first()
    .waitFor();
  await assertAccessible(page);
  await followHints(page);
  assert.match(await page.locator("#news").textContent(), /You win: /);
  assert.ok(await page.getByRole("gridcell", { name: /, a trap/ }).count());

  await page.getByRole("link", { name: "Review" }).click();
  await see(page, "Accuracy 100%");
  await page.keyboard.press("End");
  await see(page, "reached the spaceship");
  await assertAccessible(page);
  await page.goBack();
  await see(page, "You win:");
  await page.getByRole("link", { name: "Scores" }).click();
  await see(page, "Strange Planet, normal (assisted)");
  await assertAccessible(page);
});

bothTest("Battleship on a phone, exported and imported", PHONE, async ({ page }) => {
  await page.goto("./");
  await see(page, "Playing as");
  await assertAccessible(page);
  await page.goto("#/id/battleship:small:3");
  await cell(page, 0, 0).tap();
  await see(page, "at (0, 0)");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await see(page, "at (0, 1)");
  await choose(page, "Log");
  await see(page, "Hit rate");
  await press(page, "Close");
  await press(page, "Heat map");
  await agree(page, "Show the heat map");
  await see(page, "chance of a ship");
  await assertAccessible(page);
  await followHints(page);
  assert.match(await page.locator("#news").textContent(), /sinks the (Battleship|Submarine|Destroyer)/);
  assert.equal(await page.locator(".lines .hull").count(), 3);

  const [file] = await Promise.all([page.waitForEvent("download"), choose(page, "Export")]);
  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: "Saves" }).click();
  await see(page, "1. Battleship, small");
  await assertAccessible(page);
  await page.locator("[type=file]").setInputFiles(await file.path());
  await page.waitForURL(/\/save\/2$/);
  await see(page, "You win:");
});

bothTest(
  "Encounter, with a name that stays text and a portrait",
  { reducedMotion: "no-preference" },
  async ({ page }) => {
    await page.goto("./");
    await press(page, /Playing as/);
    await page.getByLabel("Your name").fill("<b>Zoë</b>");
    await page.getByLabel("None").check();
    await assertAccessible(page);
    await press(page, "Save");
    await see(page, "Playing as <b>Zoë</b>");

    await page.goto("#/id/encounter:normal:2");
    const nameplate = page.locator(".figure.player .nameplate");
    assert.deepEqual(await nameplate.evaluate((plate) => [plate.textContent, getComputedStyle(plate).color]), [
      "<b>Zoë</b>",
      "rgb(255, 0, 255)",
    ]);
    await page.getByLabel("Your stamina").fill("60");
    await page.waitForFunction(() => document.querySelector("[type=range]").value === "10");
    await assertAccessible(page);
    await press(page, "Reallocate");
    await see(page, "You now have concentration 10, stamina 60");
    await press(page, "Go to the courtyard");
    await page.getByRole("region", { name: "Engagement" }).waitFor();
    await press(page, "Go on");

    await page.goto("./");
    await press(page, /Playing as/);
    await page.locator("dialog [type=file]").setInputFiles({ name: "me.gif", mimeType: "image/gif", buffer: PIXEL });
    await see(page, "Your own");
    await press(page, "Save");
    await page.locator("dialog").waitFor({ state: "detached" });
    await page.getByRole("link", { name: /^Continue/ }).click();
    await page.waitForFunction(() => document.querySelector(".figure.player img")?.naturalWidth);
    const drawn = await page.locator(".figure.player img").evaluate((image) => {
      const { objectFit, scale } = getComputedStyle(image);
      return [image.width <= Math.ceil(image.parentNode.getBoundingClientRect().width), objectFit, scale];
    });
    assert.deepEqual(drawn, [true, "contain", "-1 1"]);
    await followHints(page);
  },
);

pageTest("Encounter fits a phone", PHONE, async ({ page }) => {
  await page.goto("#/id/encounter:hard:1");
  await see(page, "hunts you");
  await assertAccessible(page);
  await choose(page, "Help");
  await assertAccessible(page);
});

pageTest("a match is played to its end", {}, async ({ page }) => {
  await page.goto("#/match");
  await page.getByLabel("Ocean").selectOption("small");
  await press(page, "Add a person");
  await page.keyboard.type("Bo");
  await assertAccessible(page);
  await press(page, "Start the match");
  await see(page, "Player, it is your turn");
  await assertAccessible(page);
  assert.equal(await page.getByRole("button", { name: /Hint|Undo|Heat/ }).count(), 0);

  const { ships } = (await api(page, "POST", "/saves/1/export")).records[0].level;
  await page.reload();
  const squares = ships.flatMap(({ row, col, size, orientation }) =>
    Array.from({ length: size }, (_, along) => (orientation === "vertical" ? [row + along, col] : [row, col + along])),
  );
  for (const [index, square] of squares.entries()) {
    await page.getByRole("heading", { name: "Player, it is your turn" }).waitFor();
    await cell(page, ...square).click();
    await see(page, `Player: A hit at (${square.join(", ")})`);
    if (index) continue;
    await see(page, "Bo, it is your turn");
    await choose(page, "Resign");
    await agree(page, "Resign");
  }
  await see(page, /Player (wins|and Computer share the win) with 9 attacks/);
  await see(page, /3\.\sBo:\sresigned/);
  await see(page, "Player's ocean");
  await press(page, "Review");
  await page.getByRole("link", { name: "Computer" }).click();
  await see(page, /^Computer finished: \d+ attacks$/);
  await see(page, "Accuracy 100%");
  await page.goto("#/save/1");
  await press(page, "Rematch");
  await page.waitForURL(/save\/2/);
  const setup = (await api(page, "POST", "/saves/2/export")).match;
  assert.deepEqual([setup.preset, setup.seats.map(({ name }) => name)], ["small", ["Player", "Computer", "Bo"]]);
});

pageTest("a match's pauses can be cut short", {}, async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.goto("#/match");
  await press(page, "Start the match");
  await see(page, "Player, it is your turn");
  await page.clock.pauseAt(600_000);
  await cell(page, 0, 0).click();
  await seeAttackOf(page, "Player");
  const boardFilter = () => page.locator(".board").evaluate((board) => getComputedStyle(board).filter);
  assert.equal(await boardFilter(), "none");
  await page.keyboard.press("Enter");
  await seeAttackOf(page, "Computer");
  assert.match(await boardFilter(), /saturate/);
  await press(page, "Go on");
  await page.getByRole("heading", { name: "Player, it is your turn" }).waitFor();
});

pageTest("a level is built, judged, downloaded, reopened and played", {}, async ({ page }) => {
  await page.goto("#/editor");
  for (const [label, value] of [
    ["Rows", "3"],
    ["Columns", "4"],
  ]) {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).blur();
  }
  await press(page, "Mountain");
  await cell(page, 0, 2).hover();
  await page.mouse.down();
  await cell(page, 2, 2).hover();
  await page.mouse.up();
  await see(page, "It cannot be won");
  await press(page, "Trap");
  await cell(page, 2, 2).click();
  await see(page, "It can be won");
  await see(page, "It is not fair");
  await cell(page, 2, 2).click();
  await press(page, "Volcano");
  await cell(page, 0, 2).click();
  await page.getByLabel("Steps from one eruption").fill("9");
  await page.keyboard.press("Tab");
  await press(page, "Goblin");
  await cell(page, 0, 0).click();
  await page.getByLabel("Its route").fill("r");
  await press(page, "And back again");
  await see(page, "It is fair");
  await assertAccessible(page);

  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await press(page, "Clear all");
  await page.locator("[type=file]").setInputFiles(await file.path());
  await page.getByRole("gridcell", { name: "(0, 0) plain, a goblin with the route RL" }).waitFor();
  await press(page, "Play it");
  await see(page, "Round 0");
  await followHints(page);
  await see(page, "You win");
});

bothTest("a second tab's stale move is refused", {}, async ({ page, context, expectRefusals }) => {
  await page.goto("#/id/battleship:small:1");
  await see(page, "Ships may touch");
  const other = await context.newPage();
  await other.goto(page.url());
  await see(other, "Ships may touch");
  // Without this, the first tab would catch up as it regained the focus.
  await page.evaluate(() => addEventListener("focus", (event) => event.stopImmediatePropagation(), true));
  await cell(other, 0, 0).click();
  await see(other, "at (0, 0)");
  await cell(page, 5, 5).click();
  await see(page, "moved on in another window");
  assert.deepEqual(await page.locator(".log li").count(), 1);
  expectRefusals(409);
});

serverTest("an address as a path still opens, and a lost server is named", {}, async ({ page, errors, stop }) => {
  await page.goto("/id/battleship:small:1");
  await see(page, "Ships may touch");
  await page.goto("/save/1/review/0");
  await press(page, "Back to the game");
  await see(page, "Ships may touch");
  assert.match(page.url(), /\d\/#\/save\/1$/);
  await page.getByRole("button", { name: "Hint" }).waitFor();
  await stop();
  await cell(page, 5, 5).click();
  await see(page, "The server has gone away");
  assert.ok(errors.splice(0).every((error) => error.includes("ERR_CONNECTION")));
});
