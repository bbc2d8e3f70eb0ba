// The page that `fogbound tournament` writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, openContext, PHONE, press, see } from "./harness.js";
import { PROGRAM, temporaryFolder } from "./servers.js";

const NAME = "</script><i>A long name that is meant to stay as it is";

async function openStandings(t, game, preset, other) {
  const folder = temporaryFolder(t);
  const contestants = `[[contestant]]\nplayer = "random"\nname = "${NAME}"\n[[contestant]]\nplayer = "${other}"\n`;
  writeFileSync(join(folder, "t.toml"), `game = "${game}"\npreset = "${preset}"\ngames = 2\n${contestants}`);
  execFileSync(PROGRAM, ["tournament", "t.toml", "--out", "out"], { cwd: folder, timeout: 60_000 });
  const address = pathToFileURL(join(folder, "out/standings.html")).href;
  const errors = [];
  const page = await (await openContext(t, PHONE, errors, [address])).newPage();
  await page.goto(address);
  return { page, errors };
}

const squares = (page, board, name) => page.locator("figure").nth(board).locator(`[data-name="${name}"]`).count();

test("a duel is stepped through from both fleets to the last hit", async (t) => {
  const { page, errors } = await openStandings(t, "duel", "small", "hard");
  await see(page, `The fleet of ${NAME}`);
  const fleet = await squares(page, 0, "ship");
  assert.deepEqual([fleet > 0, await squares(page, 1, "ship")], [true, fleet]);

  await page.getByLabel("Game").selectOption({ index: 1 });
  await press(page, "One step forward");
  await see(page, /^1 of \d+\. hard: /);
  await page.getByRole("slider").press("End");
  await see(page, `hard won with ${fleet} hits`);
  assert.equal((await squares(page, 0, "hit")) + (await squares(page, 0, "sunk")), fleet);
  await press(page, "One step back");
  assert.equal(await squares(page, 0, "ship"), 1);
  await assertAccessible(page);
  assert.deepEqual(errors, []);
});

test("each solo game can be followed to its end", async (t) => {
  for (const [game, preset, caption] of [
    ["planet", "easy", "Oxygen: "],
    ["battleship", "small", "ships afloat: 0"],
    ["encounter", "normal", /^Turn \d+ of/],
  ]) {
    const { page, errors } = await openStandings(t, game, preset, "advisor");
    await page.getByLabel("Contestants").selectOption("advisor");
    await page.getByRole("slider").press("End");
    await see(page.getByRole("figure"), caption);
    await see(page.getByRole("status"), /advisor (won|lost) /);
    assert.deepEqual(errors, []);
  }
});
