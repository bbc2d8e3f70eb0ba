import assert from "node:assert/strict";
import { assertAccessible, pageTest, press, see } from "./harness.js";

const MODULE = `
import { button, html } from "../dom.js";
export default {
  links: [{ label: "Puzzle book", href: "#/saves" }],
  createBoard: (controls) => ({
    stage: html("div", {}, button("Dig", () => controls.play(() => "0 0"))),
    status: html("div"),
    keys: [],
    show() {},
    press: () => false,
  }),
};`;

/** There seems to be a fourth game, whose saves are really Battleship's. */
const TRANSPORT = `
import { transport as real } from "./transport.js?real";
const names = { name: "mines", title: "Mines" };
async function request(method, path, body, signal) {
  if (path === "/saves") body = new Blob(['{"game":"battleship"}'], { type: body.type });
  const json = await (await real.request(method, path, body, signal)).json();
  json.games?.push({ ...json.games[1], ...names, summary: "Dig with care.", rules: ["Find the mines."], legend: [] });
  if (path === "/saves/1") return Response.json({ ...json, title: names.title, game: { ...json.game, game: names.name } });
  return Response.json(json);
}
export const transport = { ...real, request, earlyHome: () => new Promise(() => {}) };`;

const addGame = (page) =>
  page.route("**/transport.js", (route) => route.fulfill({ contentType: "text/javascript", body: TRANSPORT }));

pageTest(
  "a game without a module has a cover and help, and says that it has no board",
  { serviceWorkers: "block" },
  async ({ page, errors }) => {
    await addGame(page);
    await page.goto("./");
    const cover = page.locator(".title", { hasText: "Mines" }).locator(".cover");
    await cover.locator(".fog").waitFor();
    assert.equal(await cover.locator("img").count(), 0);
    await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth));
    await assertAccessible(page);
    await press(page, "How to play Mines");
    await see(page, "Find the mines.");
    await press(page, "Close");
    await press(page, /^Small Mines/);
    await see(page, "The browser has no board for Mines");
    assert.ok(errors.splice(0).every((error) => error.includes("404")));
  },
);

pageTest("one file makes a game playable", { serviceWorkers: "block" }, async ({ page }) => {
  await addGame(page);
  await page.route("**/games/mines.js", (route) => route.fulfill({ contentType: "text/javascript", body: MODULE }));
  await page.goto("./");
  await see(page, "Puzzle book");
  await press(page, /^Small Mines/);
  await press(page, "Dig");
  await see(page, "at (0, 0)");
});
