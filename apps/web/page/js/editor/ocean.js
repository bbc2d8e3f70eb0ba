// The editor of Battleship's oceans.
import { get, post } from "../api.js";
import { exchange } from "../carried.js";
import { button, count, enable, field, html, icon } from "../dom.js";
import { select } from "../form.js";
import { createPlacer, inside } from "../games/battleship-placer.js";
import { alertPlayer, announce } from "../messages.js";
import { navigate } from "../shell.js";
import { createNumberField } from "./number-field.js";
import { createWorkbench } from "./workbench.js";

/** @import { Announce, AssistantView, DraftShip, OceanCheck, OceanDraft, Screen, Visit } from "#types" */

const [MAX_SIDE, MAX_SHIPS] = [26, 20];
const FIRST_FLEET = { Carrier: 5, Battleship: 4, Cruiser: 3, Submarine: 3, Destroyer: 2 };

/** @returns {OceanDraft} */
function blank() {
  const ships = Object.entries(FIRST_FLEET).map(([name, size]) => ({ name, size, position: null }));
  return { rows: 10, cols: 10, touching: true, ships };
}

/** @param {OceanDraft} draft */
function withNewShip(draft) {
  let number = draft.ships.length + 1;
  while (draft.ships.some(({ name }) => name === `Ship ${number}`)) number += 1;
  return { ...draft, ships: [...draft.ships, { name: `Ship ${number}`, size: 2, position: null }] };
}

/**
 * After the ocean has shrunk, ships slide back into it, and those that cannot are taken off.
 * @param {OceanDraft} draft
 */
function withShipsInside(draft) {
  return {
    ...draft,
    ships: draft.ships.map((ship) => ({ ...ship, position: ship.position && inside(draft, ship.size, ship.position) })),
  };
}

/** @param {OceanDraft} draft */
function readiness({ ships }) {
  const unplaced = ships.filter(({ position }) => !position).length;
  if (unplaced === ships.length) return "It can be played. The ships will be placed at random.";
  return unplaced ? `It can be played. ${count(unplaced, "ship")} will be placed at random.` : "It can be played.";
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function oceanEditor({ signal }) {
  const [{ offer }] = await Promise.all([get("/assistant", signal), exchange("ocean-draft")]);
  /** @type {number[]} */
  let misplaced = [];
  /** @type {(draft: OceanDraft, signal: AbortSignal) => Promise<OceanCheck>} */
  const judge = (draft, signal) => post("/editor/ocean/check", draft, signal);
  const workbench = createWorkbench(
    {
      game: "battleship",
      fileName: "ocean.toml",
      memory: "ocean-draft",
      blank,
      draw,
      open: (file) => post("/editor/ocean/open", file),
      async check(draft, signal) {
        const answer = await judge(draft, signal);
        misplaced = answer.misplaced;
        return { file: answer.file, findings: [{ holds: !answer.fault, why: answer.fault ?? readiness(draft) }] };
      },
    },
    signal,
  );
  const { edit, numberField } = workbench;

  /** @type {(index: number, change: Partial<DraftShip>, gesture?: unknown) => void} */
  const changeShip = (index, change, gesture) =>
    edit((draft) => ({ ...draft, ships: draft.ships.with(index, { ...draft.ships[index], ...change }) }), gesture);
  const placer = createPlacer((index, position, drag) => changeShip(index, { position }, drag), drawFleet);

  async function shuffle() {
    const draft = workbench.draft();
    const { arranged, fault } = await judge(
      { ...draft, ships: draft.ships.map((ship) => ({ ...ship, position: null })) },
      signal,
    );
    if (fault) alertPlayer(fault);
    if (fault || !arranged || draft !== workbench.draft()) return;
    edit(() => arranged);
    announce("Shuffled.");
  }

  /** @param {number} index */
  function createLine(index) {
    const pick = button(icon("ship"), () => placer.choose(index), { "aria-label": `Place ship ${index + 1}` });
    /** @type {HTMLInputElement} */
    const name = html("input", {
      "aria-label": `Name of ship ${index + 1}`,
      change: () => changeShip(index, { name: name.value }),
    });
    const size = createNumberField(`Size of ship ${index + 1}`, MAX_SIDE, (size) => changeShip(index, { size }));
    const remove = button(icon("bin"), () => edit((draft) => ({ ...draft, ships: draft.ships.toSpliced(index, 1) })), {
      class: "quiet",
      "aria-label": `Remove ship ${index + 1}`,
    });
    return { pick, name, size, element: html("li", {}, pick, name, size.input, remove, size.fault) };
  }

  /** @type {ReturnType<typeof createLine>[]} */
  const lines = [];
  const fleet = html("ol", "shipyard");
  /** @type {HTMLInputElement} */
  const touching = html("input", {
    type: "checkbox",
    change: () => edit((draft) => ({ ...draft, touching: touching.checked })),
  });
  const announcement = select(offer.announcements);
  announcement.addEventListener("change", () =>
    edit((draft) => ({ ...draft, announce: /** @type {Announce} */ (announcement.value) })),
  );
  const lift = button("Take off", placer.lift, { title: "It is then placed at random. Key: Delete" });

  const adder = button([icon("plus"), "Add a ship"], addShip, { "data-repeats": true });

  function drawFleet() {
    const { ships } = workbench.draft();
    for (const line of lines.splice(ships.length)) line.element.remove();
    ships.forEach((ship, index) => {
      lines[index] ??= createLine(index);
      const { pick, name, size, element } = lines[index];
      if (!element.parentNode) fleet.append(element);
      pick.ariaPressed = String(index === placer.chosen());
      pick.classList.toggle("unplaced", !ship.position);
      if (document.activeElement !== name) name.value = ship.name;
      size.show(ship.size, ship.name);
    });
    enable(adder, ships.length < MAX_SHIPS);
    enable(lift, Boolean(ships[placer.chosen()]?.position));
  }

  function draw() {
    placer.show(workbench.draft(), misplaced);
    touching.checked = workbench.draft().touching;
    announcement.value = workbench.draft().announce ?? "sunk-name";
    drawFleet();
  }

  function addShip() {
    edit(withNewShip);
    placer.choose(workbench.draft().ships.length - 1);
  }

  const settings = html(
    "div",
    "settings",
    numberField(
      "Rows",
      MAX_SIDE,
      (draft) => draft.rows,
      (draft, rows) => withShipsInside({ ...draft, rows }),
    ),
    numberField(
      "Columns",
      MAX_SIDE,
      (draft) => draft.cols,
      (draft, cols) => withShipsInside({ ...draft, cols }),
    ),
    html("label", "choice wide", touching, "Ships may touch"),
    html("div", "wide", field("What the attacker is told", announcement)),
  );
  const tools = html(
    "div",
    "row tools",
    button([icon("restart"), "Rotate"], placer.rotate, { title: "Key: r", "data-repeats": true }),
    button([icon("dice"), "Shuffle"], shuffle, { title: "Key: s", "data-repeats": true }),
    lift,
  );

  async function duel() {
    await workbench.levelFile();
    workbench.putForward();
    navigate("#/duel/edited");
  }

  return workbench.screen({
    title: "Ocean editor",
    advice:
      "Tap the water to place the chosen ship. Drag a ship to move it. Tap a ship to choose it, and again to turn it. Keys: arrows move, R turns, N chooses the next.",
    tools,
    board: placer,
    cards: [html("div", "card stack", fleet, adder, settings), button([icon("ship"), "Duel on this ocean"], duel)],
    press: (key) => (key === "s" ? shuffle() : placer.press(key)),
  });
}
