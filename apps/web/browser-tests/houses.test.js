// Encounter's preset `houses`, whose plan and scenes differ with the seed.
import assert from "node:assert/strict";
import { findFaults, SIZES } from "./fitting.js";
import { api, pageTest, see } from "./harness.js";

/** So many seeds in a row come to every house, and start in an area of every name. */
const SEEDS = 40;

pageTest("every house fits a phone, and every area has its own scene", { viewport: SIZES[0] }, async ({ page }) => {
  await page.goto("./");
  const scenes = new Set();
  for (let seed = 0; seed < SEEDS; seed += 1) {
    const { save, game } = await api(page, "POST", "/saves", { id: `encounter:houses:${seed}` });
    await page.goto(`#/save/${save}`);
    await see(page, game.goal);
    await page.locator(".room.player", { hasText: game.view.player.area }).waitFor();
    assert.deepEqual(await page.evaluate(findFaults), [], `seed ${seed}`);
    const scene = await page.locator(".backdrop").getAttribute("src");
    assert.ok(scene.includes(game.view.player.area.replace(" ", "-")), scene);
    scenes.add(scene);
  }
  assert.equal(scenes.size, 12);
});
