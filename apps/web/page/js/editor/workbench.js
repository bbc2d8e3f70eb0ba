// What both editors have: a draft that is remembered, undo, a verdict on each change, and the ways to use the level.
import { post } from "../api.js";
import { button, enable, field, fill, html, icon } from "../dom.js";
import { recall, remember } from "../remembered.js";
import { copyLink } from "../screens/share.js";
import { download, fileButton, start } from "../shell.js";

/** @import { Finding, Screen } from "#types" */

const CHECK_DELAY_MS = 120;
const EDITORS = { "#/editor": "Strange Planet", "#/editor/ocean": "Battleship" };

/** @param {Finding} finding */
function verdict({ holds, why }) {
  const [picture, tone] = holds === null ? ["help", "doubtful"] : holds ? ["check", "good"] : ["close", "bad"];
  return html("p", "verdict", icon(picture, tone), why);
}

/**
 * @template Draft
 * @typedef {object} Editor
 * @property {string} game
 * @property {string} fileName
 * @property {string} memory The key under which the browser remembers the draft.
 * @property {() => Draft} blank
 * @property {(file: File) => Promise<Draft>} open
 * @property {(draft: Draft, signal: AbortSignal) => Promise<{ file?: string | null, findings: Finding[] }>} check
 * @property {() => void} draw
 */

/**
 * @template Draft
 * @param {Editor<Draft>} editor
 * @param {AbortSignal} signal
 */
export function createWorkbench(editor, signal) {
  /** @type {Draft} */
  let draft = JSON.parse(recall(editor.memory) ?? "null") ?? editor.blank();
  /** @type {Draft[]} */
  const earlier = [];
  /** @type {(() => void)[]} */
  const refreshers = [];
  let [checking, timer, isFaulty] = [new AbortController(), 0, false];
  const findings = html("div", { class: "card stack findings", role: "status" }, "Checking…");

  /** @param {(draft: Draft) => Draft} change */
  function edit(change, isUndoable = true) {
    const next = change(draft);
    if (JSON.stringify(next) !== JSON.stringify(draft)) {
      if (isUndoable) earlier.push(draft);
      draft = next;
      remember(editor.memory, JSON.stringify(draft));
      checking.abort();
      findings.ariaBusy = "true";
      clearTimeout(timer);
      timer = setTimeout(check, CHECK_DELAY_MS);
    }
    draw();
  }

  async function check() {
    clearTimeout(timer);
    checking.abort();
    checking = new AbortController();
    const { file, findings: found } = await editor.check(draft, AbortSignal.any([signal, checking.signal]));
    isFaulty = !file;
    fill(findings, found.map(verdict));
    findings.ariaBusy = "false";
    draw();
    return file;
  }

  /** @type {(picture: string, label: string, use: (file: Blob) => unknown) => HTMLElement} */
  const fileUser = (picture, label, use) =>
    button([icon(picture), label], async () => {
      const file = await check();
      if (file) await use(new Blob([file], { type: "text/plain" }));
    });
  const users = [
    fileUser("play", "Play it", (file) => start(`/files/${editor.game}`, file)),
    fileUser("link", "Copy a link", async (file) => copyLink(await post(`/links/${editor.game}`, file))),
    fileUser("down", "Download", (file) => download(file, editor.fileName)),
  ];
  users[0].classList.add("primary");
  const undo = button([icon("undo"), "Undo"], () => edit((draft) => earlier.pop() ?? draft, false), {
    "data-repeats": true,
  });
  const open = fileButton("Open", "", 1, async (file) => {
    const opened = await editor.open(file);
    edit(() => opened);
  });

  function draw() {
    editor.draw();
    for (const refresh of refreshers) refresh();
    enable(undo, earlier.length > 0);
    for (const user of users) enable(user, !isFaulty || findings.ariaBusy === "true");
  }

  return {
    draft: () => draft,
    edit,

    /**
     * A field for one of the draft's whole numbers.
     * @param {string} label
     * @param {number} max
     * @param {(draft: Draft) => number} read
     * @param {(draft: Draft, value: number) => Draft} write
     */
    numberField(label, max, read, write) {
      const change = () => input.reportValidity() && edit((draft) => write(draft, input.valueAsNumber));
      /** @type {HTMLInputElement} */
      const input = html("input", { type: "number", min: 1, max, required: true, change });
      refreshers.push(() => {
        if (document.activeElement !== input) input.value = String(read(draft));
      });
      return field(label, input);
    },

    /**
     * @param {{ title: string, advice: string, board: HTMLElement, cards: HTMLElement[] }} parts
     * @returns {Screen}
     */
    screen({ title, advice, board, cards }) {
      draw();
      check();
      const tabs = Object.entries(EDITORS).map(([href, name]) =>
        html("a", { class: "button", href, "aria-current": href === location.hash && "page" }, name),
      );
      const heading = html(
        "div",
        "heading row spread",
        html("h1", {}, title),
        html("nav", { class: "row tabs", "aria-label": "Editors" }, tabs),
      );
      const tools = html(
        "div",
        "row tools",
        users,
        undo,
        button("Clear all", () => edit(editor.blank)),
        open,
      );
      const stage = html("div", "stage stack editing", html("p", "faint advice", advice), board);
      return {
        title,
        content: html(
          "div",
          {},
          heading,
          html("div", "table", stage, html("div", "side stack", cards, findings, tools)),
        ),
      };
    },
  };
}
