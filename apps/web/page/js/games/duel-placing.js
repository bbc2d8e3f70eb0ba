// Placing a fleet for a duel. The application layer keeps it from one change to the next, and judges it.
import { put } from "../api.js";
import { fill, html } from "../dom.js";
import { announce, announceAlso, warn } from "../messages.js";
import { persistently } from "../persistently.js";
import { fileButton } from "../shell.js";
import { createPlacer } from "./battleship-placer.js";

/** @import { Command, Controls, FleetChange, FleetCheck } from "#types" */

const HOW = "Drag a ship to move it. Tap it to choose it, and again to turn it.";
const HOW_BY_KEYS = "The arrows move a ship, R turns it, N chooses the next, and Y says that you are ready.";

/**
 * @param {Controls} controls
 * @param {HTMLElement} caption
 * @param {() => boolean} isShown
 */
export function createPlacing(controls, caption, isShown) {
  /** @type {FleetCheck | undefined} */
  let check;
  let hasLetters = false;
  /** @type {Promise<unknown>} The changes go one at a time, so that the last is the one that is kept. */
  let line = Promise.resolve();
  let changes = 0;

  /** @param {FleetChange | File} change It is dropped if another comes before its turn, or before its answer. */
  function send(change) {
    changes += 1;
    const own = changes;
    const [path, seat] = /** @type {Required<Controls>} */ (controls).seat();
    // Leaving the screen stops a shuffle, which can be slow. A ship that has been moved is still kept.
    const signal = change === "shuffle" ? controls.signal : undefined;
    const ask = () =>
      change instanceof File
        ? put(`${path}/fleet/file?seat=${seat}`, change)
        : put(`${path}/fleet?seat=${seat}`, change, signal);
    const turn = line.then(async () => {
      const answer = own !== changes ? undefined : await persistently(ask, controls.signal, warn);
      if (own !== changes || !isShown()) return;
      check = answer;
      if (check?.fault) announceAlso(check.fault);
      draw();
    });
    line = turn.catch(() => {});
    return turn;
  }

  const placer = createPlacer((index, position) => {
    const ship = check?.fleet.ships[index];
    if (!check || !ship || !position || JSON.stringify(position) === JSON.stringify(ship.position)) return;
    // What was wrong before may no longer be, and only the answer can tell.
    check = {
      ...check,
      fleet: { ...check.fleet, ships: check.fleet.ships.with(index, { ...ship, position }) },
      misplaced: [],
      fault: null,
    };
    draw();
    send({ set: check.fleet });
  }, draw);

  const [chosen, rule] = [html("b"), html("span", "faint")];
  const chooser = fileButton("", ".toml", 1, send);
  chooser.hidden = true;

  function draw() {
    if (!check) return;
    placer.show(check.fleet, check.misplaced, hasLetters);
    const { name, size } = check.fleet.ships[placer.chosen()];
    fill(chosen, `${name} (${size})`);
    fill(rule, check.fleet.touching ? "Ships may touch" : "Ships never touch");
    fill(caption, check.fault ?? HOW);
    caption.classList.toggle("trouble", Boolean(check.fault));
    controls.refresh();
  }

  const summary = () => [check && placer.summary(), check?.fault, HOW_BY_KEYS].filter(Boolean).join(" ");
  /** It waits for the verdict on the last change. */
  const finish = () => controls.play(() => line.then(() => (check?.fault ? undefined : check?.action)));
  const shuffle = () => send("shuffle").then(() => check && announce(`Shuffled. ${placer.summary()}`));
  /** @type {Command[]} */
  const commands = [
    { label: "Rotate", icon: "restart", key: "r", repeats: true, isEnabled: () => Boolean(check), act: placer.rotate },
    { label: "Shuffle", icon: "dice", key: "s", repeats: true, act: shuffle },
    { label: "From a file", icon: "up", act: () => chooser.querySelector("input")?.click() },
    {
      label: "Ready",
      icon: "check",
      key: "y",
      isPrimary: true,
      isEnabled: () => Boolean(check && !check.fault),
      act: finish,
    },
  ];

  return {
    stage: html("div", "ocean", placer.element, chooser),
    status: html("div", "row spread", chosen, rule),
    commands: [
      ...commands.map((command) => /** @type {Command} */ ({ ...command, place: "main", isShown })),
      { ...placer.zoom, isShown: () => isShown() && (placer.zoom.isShown?.() ?? true) },
      { ...placer.tellAround, isShown },
    ],
    summary,
    /** @param {string} key */
    press: (key) => Boolean(check) && placer.press(key),
    /** @param {boolean} withLetters */
    show(withLetters) {
      hasLetters = withLetters;
      if (changes === 0) send("keep");
      draw();
    },
  };
}
