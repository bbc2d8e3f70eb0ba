import assert from "node:assert/strict";
import {
  agree,
  api,
  assertAccessible,
  bothTest,
  CLIPBOARD,
  cell,
  choose,
  followHints,
  listSaves,
  PIXEL,
  pageTest,
  press,
  see,
  seeAttackOf,
} from "./harness.js";

async function rename(page, name, inDialog) {
  await press(page, /Playing as/);
  await page.getByLabel("Your name").fill(name);
  await inDialog?.();
  await press(page, "Save");
  await page.locator("dialog").waitFor({ state: "detached" });
}

pageTest("a lesson's button resumes it, and its win is kept under a new name", {}, async ({ page }) => {
  await page.goto("./");
  await press(page, /^Lessons .* Strange/);
  await press(page, /^1\. /);
  await page.locator(".cell.exit").first().click();
  await see(page, "Round 1");
  await page.getByRole("link", { name: "Fogbound" }).click();
  await press(page, /^Lessons .* Strange/);
  await press(page, /^1\. /);
  await see(page, "so your game goes on");
  await see(page, "Round 1");
  const saves = async () => (await listSaves(page)).map(({ name, assisted }) => [name, assisted]);
  assert.deepEqual(await saves(), [["Player", false]]);
  await page.reload();
  await see(page, "Round 1");
  assert.equal(await page.locator("#alert").textContent(), "");

  await page.keyboard.press("b");
  await agree(page, "Restart");
  await see(page, "Round 0");
  await followHints(page);
  await page.getByRole("link", { name: "Fogbound" }).click();
  await rename(page, "Bo", () => page.getByLabel("Rename me").check());
  await see(page, "Playing as Bo");
  await press(page, /^Lessons 1 of 8 won, in Strange/);
  await page.getByRole("button", { name: /^1\. .*, won$/ }).waitFor();
  await press(page, "Close");
  assert.deepEqual(await saves(), [["Bo", true]]);

  await rename(page, "Cy", () => page.getByLabel("Someone else is playing").check());
  await see(page, "Playing as Cy");
  await api(page, "POST", "/saves", { game: "battleship" });
  await page.reload();
  await press(page, /Playing as/);
  await page.getByText("Other players").click();
  await assertAccessible(page);
  await press(page, "Join Bo (1 game)");
  await agree(page, "Join");
  await press(page, /^Lessons 1 of 8 won, in Strange/);
  assert.deepEqual(await saves(), [
    ["Cy", false],
    ["Cy", true],
  ]);
});

pageTest("a drawn ID waits for Share or for the end", CLIPBOARD, async ({ page, base }) => {
  await page.goto("./");
  await press(page, /^Small Battleship/);
  await see(page, "Ships may touch");
  const [{ id }] = await listSaves(page);
  const assertHidden = async () => {
    await see(page, "Share");
    assert.ok(!(await page.content()).includes(id));
  };
  await assertHidden();
  await press(page, "Share");
  await see(page, "Copied");
  await page.getByRole("button", { name: id }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${base}#/id/${id}`);

  await choose(page, "Replay");
  await see(page, "Replay ·");
  await assertHidden();
  await press(page, "Back to the game");
  await choose(page, "Resign");
  await assertHidden();
  await agree(page, "Resign");
  await page.getByRole("button", { name: id }).waitFor();
  await page.getByRole("link", { name: "Review" }).click();
  await see(page, "Review ·");
  await page.getByRole("button", { name: id }).waitFor();
});

bothTest("a game or a match that is deleted elsewhere says so, and stops", {}, async ({ page, expectRefusals }) => {
  await page.clock.install({ time: 0 });
  await page.goto("#/id/battleship:small:1");
  await see(page, "Ships may touch");
  await api(page, "DELETE", "/saves/1");
  await cell(page, 0, 0).click();
  await see(page, "This game has been deleted");
  await page.reload();
  await see(page, "no save 1");

  await page.goto("#/match");
  await press(page, "Start the match");
  await see(page, "Player, it is your turn");
  await page.clock.pauseAt(600_000);
  await cell(page, 0, 0).click();
  await seeAttackOf(page, "Player");
  await api(page, "DELETE", `/saves/${page.url().split("/").at(-1)}`);
  await page.clock.runFor(1000);
  await see(page, "This game has been deleted");
  await page.clock.runFor(60_000);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByRole("link", { name: "Saved games" }).click();
  await see(page, "No saves");
  expectRefusals(404, 404, 404);
});

pageTest("an imported save is tagged", {}, async ({ page }) => {
  await page.goto("#/id/battleship:small:1");
  await see(page, "Ships may touch");
  await api(page, "POST", "/imports", await api(page, "POST", "/saves/1/export"));
  await page.getByRole("link", { name: "Saves" }).click();
  await see(page, "imported");
  const lines = await page.locator(".list li").allTextContents();
  assert.deepEqual(
    lines.map((line) => line.includes("imported")),
    [true, false],
  );
});

bothTest("a name must be visible, and keeps its portrait and its games", {}, async ({ page, expectRefusals }) => {
  await page.goto("#/id/encounter:normal:2");
  await see(page, "Elena");
  await page.getByRole("link", { name: "Fogbound" }).click();
  await press(page, /Playing as/);
  await page.getByLabel("Your name").fill("\u200b\u2060");
  await page.getByLabel("Rename me").check();
  await press(page, "Save");
  await page.locator("dialog [role=alert]").waitFor();
  expectRefusals(422);
  await assertAccessible(page);
  await press(page, "Close");

  await rename(page, "Zo\u00eb", async () => {
    await page.getByLabel("Rename me").check();
    await page.locator("dialog [type=file]").setInputFiles({ name: "me.gif", mimeType: "image/gif", buffer: PIXEL });
    await see(page, "Your own");
  });
  await page.getByRole("link", { name: /^Continue Encounter/ }).click();
  await page.locator(".heads .player", { hasText: "Zo\u00eb" }).waitFor();
  await page.getByRole("link", { name: "Fogbound" }).click();
  await rename(page, "Bo", async () => {
    await page.getByLabel("Someone else").check();
    await page.getByLabel("Scholar").check();
  });
  await see(page, "Continue Zo\u00eb's Encounter");

  await rename(page, "Zoe\u0308");
  await see(page, "Continue Encounter");
  await page.waitForFunction(() => document.querySelector(".me img").naturalWidth === 2);
});
