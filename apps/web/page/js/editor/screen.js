// The Strange Planet level editor.
import { post } from "../api.js";
import { button, capitalised, enable, field, fill, html, icon, sprite } from "../dom.js";
import { add, ground, routeLines } from "../games/planet-cells.js";
import { byCell, createGrid, keyOf } from "../grid.js";
import { download, fileButton, onKeys, start } from "../shell.js";
import { blank, MAX_SIDE, painted, resized, stroke } from "./draft.js";
import { createInspector } from "./inspector.js";

/** @import { Cell, Finding, LevelCheck, Planet, Screen, Visit } from "#types" */
/** @typedef {Planet.Draft} Draft */
/** @import { Look } from "../grid.js" */
/** @typedef {Exclude<LevelCheck, { fault: string }>} Report What is found of a valid level. */

/** Each tool's sprite. */
const TOOLS = {
  plain: "pebbles",
  swamp: "swamp",
  mountain: "mountain",
  erase: "trapped",
  goblin: "goblin",
  trap: "trap",
  volcano: "volcano",
};
const BRUSHES = ["plain", "swamp", "mountain", "erase"];
const CHECK_DELAY_MS = 120;

/**
 * @param {Draft} draft
 * @param {Report | undefined} report
 * @param {Cell | undefined} chosen
 * @returns {(cell: Cell) => Look}
 */
function looks(draft, report, chosen) {
  const [goblins, traps, volcanoes, zones] = [
    byCell(draft.goblins),
    byCell(draft.traps),
    byCell(draft.volcanoes),
    byCell(report?.extras?.zones),
  ];
  return (cell) => {
    const key = keyOf(cell);
    const [goblin, volcano] = [goblins.get(key), volcanoes.get(key)];
    const look = ground(volcano ? "V" : draft.terrain[cell.row][cell.col], cell);
    if (zones.has(key)) add(look, "in a volcano's zone", "zone ground");
    if (cell.row === 0 && cell.col === draft.terrain[0].length - 1) add(look, "the spaceship", "rocket");
    if (cell.row === draft.terrain.length - 1 && cell.col === 0) add(look, "the start", "astronaut");
    if (traps.has(key)) add(look, "a trap", "trap");
    if (goblin) add(look, `a goblin with the route ${goblin.route}`, "goblin");
    if (volcano) {
      add(look, `erupts every ${volcano.frequency} steps`);
      look.badge = String(volcano.frequency);
    }
    look.classes.push("open", zones.has(key) && "zone", chosen && keyOf(chosen) === key && "chosen");
    return look;
  };
}

/** @param {Finding} finding */
function verdict({ holds, why }) {
  const [picture, tone] = holds === null ? ["help", "doubtful"] : holds ? ["check", "good"] : ["close", "bad"];
  return html("p", "verdict", icon(picture, tone), why);
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function editor({ signal }) {
  /** @type {Draft} */
  let draft = localStorage.draft ? JSON.parse(localStorage.draft) : blank();
  /** @type {Draft[]} */
  const earlier = [];
  /** @type {Report | undefined} */
  let report;
  /** @type {Cell | undefined} */
  let chosen;
  /** @type {Cell | undefined} Where a drag was last seen. */
  let brushed;
  let isFaulty = false;
  let tool = "swamp";
  let [checking, timer] = [new AbortController(), 0];

  /** @param {(draft: Draft) => Draft} change */
  function edit(change, isUndoable = true) {
    const next = change(draft);
    if (JSON.stringify(next) !== JSON.stringify(draft)) {
      if (isUndoable) earlier.push(draft);
      draft = next;
      localStorage.draft = JSON.stringify(draft);
      checking.abort();
      findings.ariaBusy = "true";
      clearTimeout(timer);
      timer = setTimeout(check, CHECK_DELAY_MS);
    }
    draw();
  }

  async function check() {
    checking = new AbortController();
    /** @type {LevelCheck} */
    const answer = await post("/editor/check", draft, AbortSignal.any([signal, checking.signal]));
    isFaulty = "fault" in answer;
    report = "fault" in answer ? undefined : answer;
    const lines =
      "fault" in answer
        ? [{ holds: false, why: answer.fault }]
        : [answer.winnable, answer.fair, ...answer.warnings.map((why) => ({ holds: null, why }))];
    fill(findings, lines.map(verdict));
    findings.ariaBusy = "false";
    draw();
  }

  /** @param {(file: Blob) => unknown} use */
  async function withFile(use) {
    clearTimeout(timer);
    await check();
    if (report) use(new Blob([report.file], { type: "text/plain" }));
  }

  /** @param {Cell} cell */
  function paint(cell) {
    chosen = tool === "goblin" || tool === "volcano" ? cell : undefined;
    edit((draft) => painted(draft, tool, cell));
  }

  const grid = createGrid("The level", (cell, event) =>
    event.type === "contextmenu" ? edit((draft) => painted(draft, "erase", cell)) : paint(cell),
  );
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    grid.element.addEventListener(type, (event) => {
      const cell = grid.cellOf(document.elementFromPoint(event.clientX, event.clientY));
      const from = type === "pointermove" ? brushed : cell;
      brushed = event.buttons === 1 && BRUSHES.includes(tool) ? cell : undefined;
      if (cell && brushed)
        edit((draft) => stroke(from ?? cell, cell).reduce((wet, each) => painted(wet, tool, each), draft));
    });
  }
  const inspector = createInspector(edit);
  const findings = html("div", { class: "card stack findings", role: "status" }, "Checking…");
  const palette = Object.entries(TOOLS).map(([name, picture]) => {
    const choose = () => {
      tool = name;
      draw();
    };
    return button([sprite(picture), capitalised(name)], choose, { "data-tool": name });
  });

  /** @type {[string, number, (draft: Draft) => number, (draft: Draft, value: number) => Draft][]} */
  const numbers = [
    ["Rows", MAX_SIDE, (draft) => draft.terrain.length, (draft, rows) => resized(draft, rows, draft.terrain[0].length)],
    [
      "Columns",
      MAX_SIDE,
      (draft) => draft.terrain[0].length,
      (draft, cols) => resized(draft, draft.terrain.length, cols),
    ],
    ["Oxygen", 1_000_000, (draft) => draft.oxygen, (draft, oxygen) => ({ ...draft, oxygen })],
    ["HP", 1_000_000, (draft) => draft.hp, (draft, hp) => ({ ...draft, hp })],
  ];
  const settings = numbers.map(([label, max, read, write]) => {
    const change = () => input.reportValidity() && edit((draft) => write(draft, input.valueAsNumber));
    /** @type {HTMLInputElement} */
    const input = html("input", { type: "number", min: 1, max, required: true, change });
    return { input, read, element: field(label, input) };
  });

  const undo = button([icon("undo"), "Undo"], () => edit((draft) => earlier.pop() ?? draft, false), {
    "data-repeats": true,
  });
  const play = button([icon("play"), "Play it"], () => withFile((file) => start("/files/planet", file)), {
    class: "primary",
  });
  const save = button([icon("down"), "Download"], () => withFile((file) => download(file, "map.txt")));
  const open = fileButton("Open", "", 1, async (file) => {
    /** @type {Draft} */
    const opened = await post("/editor/open", file);
    edit(() => ({ ...opened, mode: "extension" }));
  });

  function draw() {
    grid.draw(
      { row: 0, col: 0, rows: draft.terrain.length, cols: draft.terrain[0].length },
      looks(draft, report, chosen),
    );
    grid.element.classList.toggle("painting", BRUSHES.includes(tool));
    fill(grid.lines, routeLines(report?.extras?.routes ?? []));
    inspector.show(draft, chosen);
    for (const each of palette) each.ariaPressed = String(each.dataset.tool === tool);
    for (const { input, read } of settings) if (document.activeElement !== input) input.value = String(read(draft));
    enable(undo, earlier.length > 0);
    for (const control of [play, save]) enable(control, !isFaulty || findings.ariaBusy === "true");
  }

  onKeys(signal, grid.steer);
  draw();
  check();
  const side = html(
    "div",
    "side stack",
    html(
      "div",
      "card stack",
      html("div", { class: "palette", role: "group", "aria-label": "Tools" }, palette),
      html(
        "div",
        "settings",
        settings.map(({ element }) => element),
      ),
    ),
    inspector.element,
    findings,
    html(
      "div",
      "row tools",
      play,
      undo,
      button("Clear all", () => edit(blank)),
      open,
      save,
    ),
  );
  const heading = html(
    "div",
    "heading row",
    html("h1", {}, "Level editor"),
    html("span", "faint", "Choose a tool, then click or drag on the map."),
  );
  return {
    title: "Level editor",
    content: html("div", {}, heading, html("div", "table", html("div", "stage", grid.element), side)),
  };
}
