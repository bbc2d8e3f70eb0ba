// Placing a fleet for a duel.
import { post } from "../api.js";
import { html } from "../dom.js";
import { createPlacer } from "../games/battleship-placer.js";
import { recall, remember } from "../remembered.js";
import { note } from "../screens/note.js";
import { announce, fileButton } from "../shell.js";
import { createFrame } from "./frame.js";

/** @import { Command, FleetCheck } from "#types" */
/** @import { Connection } from "./connection.js" */
/** @import { Stage } from "./frame.js" */

const HOW = "Drag a ship to move it. Tap it to choose it, and again to turn it.";

/**
 * @param {Connection} duel
 * @param {AbortSignal} signal
 * @returns {Promise<Stage>}
 */
export async function placing(duel, signal) {
  /** @type {(route: string, body?: object) => Promise<FleetCheck>} */
  const ask = (route, body = {}) => post(`${duel.path()}/fleet/${route}`, body, signal);
  const draftKey = `fleet ${duel.path()} ${duel.view().side}`;
  const draft = recall(draftKey, "tab");
  // A reload keeps the ships where they were.
  let check = await (draft ? ask("check", JSON.parse(draft)).catch(() => ask("shuffle")) : ask("shuffle"));
  let changes = 0;

  /** @param {Promise<FleetCheck>} asking Its answer is dropped if the fleet has changed since. */
  async function take(asking) {
    changes += 1;
    const own = changes;
    const answer = await asking;
    if (own !== changes) return;
    check = answer;
    show();
  }

  const placer = createPlacer(
    (index, position) => {
      const ship = check.fleet.ships[index];
      if (!position || JSON.stringify(position) === JSON.stringify(ship.position)) return;
      check = { ...check, fleet: { ...check.fleet, ships: check.fleet.ships.with(index, { ...ship, position }) } };
      show();
      take(ask("check", check.fleet));
    },
    () => show(),
  );

  /** @param {File} file */
  async function load(file) {
    await take(ask("file", file));
    const unplaced = check.fleet.ships.findIndex(({ position }) => !position);
    if (unplaced >= 0) placer.choose(unplaced);
  }
  const chooser = fileButton("", ".toml", 1, load);
  const shuffle = () => take(ask("shuffle")).then(() => announce("Shuffled."));

  /** @type {Command[]} */
  const commands = [
    { label: "Rotate", icon: "restart", key: "r", place: "main", repeats: true, act: placer.rotate },
    { label: "Shuffle", icon: "dice", key: "s", place: "main", repeats: true, act: shuffle },
    { label: "From a file", icon: "up", place: "main", act: () => chooser.querySelector("input")?.click() },
    {
      label: "Ready",
      icon: "check",
      key: "y",
      place: "main",
      isPrimary: true,
      isEnabled: () => !check.fault,
      act: () => duel.order({ order: "place", fleet: check.fleet }),
    },
  ];
  const chosen = html("b");
  const rule = html("span", "faint", check.fleet.touching ? "Ships may touch" : "Ships never touch");
  chooser.hidden = true;
  const frame = createFrame(
    duel,
    {
      stage: html("div", "ocean", placer.element, chooser),
      status: html("div", "row spread", chosen, rule),
      commands: [placer.zoom],
      keys: [
        ["Arrows, HJKL", "Move the ship"],
        ["N", "Choose the next ship"],
      ],
      press: placer.press,
    },
    commands,
    signal,
  );

  function show() {
    const { heading, news, board } = duel.view();
    remember(draftKey, JSON.stringify(check.fleet), "tab");
    placer.show(check.fleet, check.misplaced, board?.has_letters);
    const { name, size } = check.fleet.ships[placer.chosen()];
    chosen.textContent = `${name} (${size})`;
    frame.show(note("hint", { heading, text: [check.fault ? html("p", "trouble", check.fault) : HOW, ...news] }));
  }

  return { element: frame.element, show };
}
