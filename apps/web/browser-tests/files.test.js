// Opening files, and the list of saves.
import assert from "node:assert/strict";
import { agree, api, bothTest, pageTest, press, see } from "./harness.js";

const give = (input, content, mimeType = "text/plain") =>
  input.setInputFiles({ name: "file", mimeType, buffer: Buffer.from(content) });

bothTest("a file finds its game, and an error goes with the next file", {}, async ({ page, expectRefusals }) => {
  await page.goto("./");
  await give(page.locator("[type=file]"), '{"format": "fogbound');
  await page.locator("#alert p").waitFor();
  assert.doesNotMatch(await page.locator("#alert").textContent(), /EOF/);
  expectRefusals(422);
  await give(page.locator("[type=file]"), 'rows = 4\ncols = 4\n[[ship]]\nname = "A"\nsize = 2');
  await see(page, "0 attacks");
  assert.equal(await page.locator("#alert").textContent(), "");
});

pageTest("a large photo is scaled down, and a cut-off one is refused", {}, async ({ page, expectRefusals }) => {
  await page.goto("./");
  const noisyPhoto = () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2000, height: 1500 });
    const pixels = new ImageData(canvas.width, canvas.height);
    pixels.data.set(pixels.data.map((_, index) => (index % 4 === 3 ? 255 : (index * index) % 251)));
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    return canvas.toDataURL("image/jpeg", 1).split(",")[1];
  };
  const photo = Buffer.from(await page.evaluate(noisyPhoto), "base64");
  assert.ok(photo.length > 2 << 20);
  await press(page, /Playing as/);
  const upload = (bytes) => give(page.locator("dialog [type=file]"), bytes, "image/jpeg");
  for (const length of [1 << 19, 2 << 20]) {
    await upload(photo.subarray(0, length));
    await see(page, "cut off");
  }
  expectRefusals(422);
  await upload(photo);
  await page.waitForFunction(() => document.querySelector(".gallery label:last-child img")?.naturalWidth === 500);
});

pageTest("the list of saves repeats no row, keeps the focus, and says when it is empty", {}, async ({ page }) => {
  await page.goto("./");
  const begin = (seed) => api(page, "POST", "/saves", { id: `battleship:small:${seed}` });
  await begin(0);
  await page.goto("#/saves");
  await page.getByRole("link", { name: "Continue save 1" }).waitFor();
  await press(page, "Delete save 1");
  await agree(page, "Delete");
  await see(page, "No saves");

  for (let seed = 1; seed <= 52; seed += 1) await begin(seed);
  await page.reload();
  await see(page, "Show more");
  await begin(53);
  await press(page, "Show more");
  await see(page, /^2\. Battleship/);
  assert.equal(await page.locator(".list li").count(), 52);
  await press(page, "Delete save 3");
  await agree(page, "Delete");
  await page.waitForFunction(() => document.activeElement.textContent.startsWith("2. "));
});
