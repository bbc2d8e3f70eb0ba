// The steps of a duel with two short ships.
import { press, see } from "./harness.js";

export const SHIPS = [
  ["Long", 3],
  ["Short", 2],
];
export const square = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name}\\b`) });

/** Stages ignore a click that comes just after they appear. */
export const settle = (page) => page.waitForTimeout(600);

export async function start(page, opponent, turns = "single") {
  await page.goto("#/duel");
  await page.getByRole("radio", { name: opponent }).check();
  await page.getByLabel("Turns").selectOption(turns);
  await page.locator("summary").click();
  await page.getByLabel(/^Fleet/).fill(SHIPS.map((ship) => ship.join(" ")).join(", "));
  await press(page, "Start the duel");
}

/** Puts the ships across from the left edge, from row `top` down. The file is as Notepad saves it. */
export async function readFleet(page, top) {
  await see(page, /lace your fleet/);
  const ships = SHIPS.map(
    ([name, size], index) =>
      `[[ship]]\r\nname = "${name}"\r\nsize = ${size}\r\nrow = ${top + index}\r\ncol = 0\r\norientation = "horizontal"`,
  );
  const buffer = Buffer.from(`\ufeffrows = 10\r\ncols = 10\r\n${ships.join("\r\n")}`);
  await page.locator("[type=file]").setInputFiles({ name: "fleet.toml", mimeType: "text/plain", buffer });
  await settle(page);
}

export async function place(page, top) {
  await readFleet(page, top);
  await press(page, "Ready");
}

export async function attack(page, ...names) {
  await see(page, /(^Y|, y)our (turn|salvo)/);
  await settle(page);
  for (const name of names) await square(page, name).click();
}
