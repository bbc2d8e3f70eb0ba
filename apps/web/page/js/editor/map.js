// The editor of Strange Planet's maps.
import { post } from "../api.js";
import { exchange } from "../carried.js";
import { button, capitalised, fill, html, sprite } from "../dom.js";
import { add, ground, routeLines } from "../games/planet-cells.js";
import { byCell, createGrid, keyOf } from "../grid.js";
import { attachBrush } from "./brush.js";
import { createInspector } from "./inspector.js";
import { blank, MAX_AMOUNT, MAX_SIDE, painted, resized } from "./map-draft.js";
import { createWorkbench } from "./workbench.js";

/** @import { Cell, LevelCheck, Planet, Screen, Visit } from "#types" */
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

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function mapEditor({ signal }) {
  await exchange("draft");
  /** @type {Report | undefined} */
  let report;
  /** @type {Cell | undefined} */
  let chosen;
  let tool = "swamp";

  const workbench = createWorkbench(
    {
      game: "planet",
      fileName: "map.txt",
      memory: "draft",
      blank,
      draw,
      open: async (file) => ({
        .../** @type {Draft} */ (await post("/editor/open", file)),
        mode: /** @type {const} */ ("extension"),
      }),
      async check(draft, signal) {
        const answer = await post("/editor/check", draft, signal);
        report = "fault" in answer ? undefined : answer;
        if ("fault" in answer) return { findings: [{ holds: false, why: answer.fault }] };
        const warnings = answer.warnings.map((why) => ({ holds: null, why }));
        return { file: answer.file, findings: [answer.winnable, answer.fair, ...warnings] };
      },
    },
    signal,
  );
  const { edit, numberField } = workbench;

  /** @param {Cell} cell */
  function paint(cell) {
    chosen = tool === "goblin" || tool === "volcano" ? cell : undefined;
    edit((draft) => painted(draft, tool, cell));
    if (chosen) inspector.element.scrollIntoView({ block: "nearest" });
  }

  const grid = createGrid("The level", {
    pick: paint,
    onRightClick: (cell) => edit((draft) => painted(draft, "erase", cell)),
    onHold: (cell) => (BRUSHES.includes(tool) ? beginStroke(cell) : paint(cell)),
  });
  /** @type {(cell: Cell) => void} */
  const beginStroke = attachBrush(
    grid,
    () => BRUSHES.includes(tool),
    (cells, gesture) => edit((draft) => cells.reduce((wet, each) => painted(wet, tool, each), draft), gesture),
  );
  const inspector = createInspector(edit);
  const palette = Object.entries(TOOLS).map(([name, picture]) => {
    const choose = () => {
      tool = name;
      draw();
    };
    return button([sprite(picture), capitalised(name)], choose, { "data-tool": name });
  });

  const settings = [
    numberField(
      "Rows",
      MAX_SIDE,
      (draft) => draft.terrain.length,
      (draft, rows) => resized(draft, rows, draft.terrain[0].length),
    ),
    numberField(
      "Columns",
      MAX_SIDE,
      (draft) => draft.terrain[0].length,
      (draft, cols) => resized(draft, draft.terrain.length, cols),
    ),
    numberField(
      "Oxygen",
      MAX_AMOUNT,
      (draft) => draft.oxygen,
      (draft, oxygen) => ({ ...draft, oxygen }),
    ),
    numberField(
      "HP",
      MAX_AMOUNT,
      (draft) => draft.hp,
      (draft, hp) => ({ ...draft, hp }),
    ),
  ];

  function draw() {
    const draft = workbench.draft();
    grid.draw({ rows: draft.terrain.length, cols: draft.terrain[0].length }, looks(draft, report, chosen));
    fill(grid.lines, routeLines(report?.extras?.routes ?? []));
    inspector.show(draft, chosen);
    for (const each of palette) each.ariaPressed = String(each.dataset.tool === tool);
  }

  return workbench.screen({
    title: "Map editor",
    advice: "Choose a tool, then click or drag on the map. With a finger, tap a cell, or rest on it and then drag.",
    tools: html("div", { class: "palette", role: "group", "aria-label": "Tools" }, palette),
    board: grid,
    inspector: inspector.element,
    cards: [html("div", "card settings", settings)],
    press: grid.steer,
  });
}
