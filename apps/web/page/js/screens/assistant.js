// Battleship's assistant: the player enters what happened in a game elsewhere, and sees the odds.
import { get, post } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, enable, fill, html, sprite } from "../dom.js";
import { createFleetStatus, heatCaption, labelsCommand, looks } from "../games/battleship-chart.js";
import { createGrid, keyOf, nameOf } from "../grid.js";
import { latestOnly } from "../latest.js";
import { alertPlayer, announce, warn } from "../messages.js";
import { persistently } from "../persistently.js";
import { visitedLink } from "../shell.js";
import { askRules } from "./assistant-rules.js";
import { createBoardScreen } from "./board-screen.js";
import { titleOf } from "./help.js";
import { createLog, note } from "./note.js";
import { shareLink } from "./share.js";

/** @import { AssistantOrder, AssistantView, Cell, Command, PaperAdvice, Screen, Visit } from "#types" */

const HOW = "Attack in your game, and press what you were told. For another square, choose it first.";
const GUIDE = [
  "The assistant advises on a game that you play on paper or in another app. Set that game's ocean and fleet under Rules.",
  HOW,
  "The yellow ring marks the advised square, and the white ring the one that you chose. The numbers are each square's chance of a ship, in percent.",
  "To put an entry right, choose its square and answer again, or erase it. If the entries cannot all be true, the likeliest slip is crossed out, and each way to mend them has a button.",
];
const ANSWERS = [
  { outcome: "miss", label: "Miss", key: "m", picture: "miss" },
  { outcome: "hit", label: "Hit", key: "x", picture: "flame" },
  { outcome: "sunk", label: "Sunk", key: "s", picture: "wreck" },
];

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function assistant({ parts: [packed], signal }) {
  /** @type {AssistantView} */
  let view = await (packed
    ? post("/assistant/orders", { order: "open", link: visitedLink() }, signal)
    : get("/assistant", signal));
  // A reload must not put the link's board over what has been entered since.
  if (packed) history.replaceState({ notice: view.notice }, "", "#/assistant");
  /** @type {PaperAdvice | undefined} It stays on show until the next one comes, so that the board does not blink. */
  let advice;
  /** @type {Cell | undefined} */
  let chosen;
  let isCounting = true;
  const supersede = latestOnly(signal);
  /** @type {Promise<unknown>} */
  let line = Promise.resolve();

  /** The square that the next answer is for. */
  const subject = () => chosen ?? (isCounting ? undefined : (advice?.fault ?? advice?.best ?? undefined));

  async function count() {
    const counting = supersede();
    isCounting = true;
    draw();
    const answer = await persistently(() => get("/assistant/advice", counting), counting, warn);
    if (answer.version !== view.version) return catchUp();
    [advice, isCounting] = [answer.advice, false];
    announce(`${advice.heading}. ${advice.why}`);
    draw();
  }

  /** @param {AssistantView} next */
  function accept(next) {
    if (JSON.stringify(next.rules) !== JSON.stringify(view.rules)) [advice, chosen] = [undefined, undefined];
    view = next;
    alertPlayer(view.notice ?? undefined);
    count();
  }

  /** Another tab, or the terminal app, may have changed the board. */
  async function catchUp() {
    const latest = await get("/assistant", signal);
    if (latest.version !== view.version) accept(latest);
  }

  /** @param {AssistantOrder} order */
  function give(order) {
    [chosen, isCounting] = [undefined, true];
    const turn = line.then(() => post("/assistant/orders", order)).then(accept);
    line = turn.catch(count);
    return turn;
  }

  /** @param {string} outcome */
  function enter(outcome) {
    const square = subject();
    if (!square) return;
    const choices = view.choices.filter(
      (choice) => choice.outcome === outcome && keyOf(choice.square ?? square) === keyOf(square),
    );
    /** @param {string} answer */
    const choose = (answer) => {
      document.querySelector("dialog")?.close();
      return give({ order: "enter", square, answer });
    };
    if (choices.length === 0) return alertPlayer(view.why_no_choice);
    if (choices.length === 1) return choose(choices[0].answer);
    const buttons = choices.map(({ label, answer }) => button(label, () => choose(answer)));
    openDialog(`Which ship is on ${nameOf(square, view.has_letters)}?`, html("div", "menu", buttons));
  }

  /** @param {Cell} cell */
  function choose(cell) {
    chosen = cell;
    draw();
  }

  const grid = createGrid("The ocean", { pick: choose, onResize: () => screen.refresh() });
  const [status, log, subjectName] = [createFleetStatus(), createLog(), html("b")];
  const answerButtons = ANSWERS.map(({ outcome, label, key, picture }) =>
    button([sprite(picture, "icon"), label], () => enter(outcome), { title: `Key: ${key.toUpperCase()}` }),
  );
  /** @type {Command[]} */
  const commands = [
    ...ANSWERS.map(({ outcome, label, key }) => ({ label, key, icon: "", act: () => enter(outcome) })),
    {
      label: "Erase",
      icon: "bin",
      key: "e",
      place: "main",
      isEnabled: () => view.log.length > 0 && Boolean(subject()),
      act() {
        const square = subject();
        if (square) give({ order: "erase", square });
      },
    },
    {
      label: "Undo",
      icon: "undo",
      key: "u",
      place: "main",
      repeats: true,
      isEnabled: () => view.can_undo,
      act: () => give({ order: "undo" }),
    },
    {
      label: "Rules",
      icon: "ship",
      key: "r",
      place: "main",
      act: () => askRules(view, (rules) => give({ order: "rules", rules })),
    },
    {
      label: "New board",
      icon: "plus",
      key: "n",
      place: "main",
      isEnabled: () => view.log.length > 0,
      act: () => give({ order: "new" }).then(() => alertPlayer("This is a new board. Undo brings the old one back.")),
    },
    {
      label: "Share",
      icon: "link",
      key: "c",
      place: "bar",
      act: () =>
        view.fragment ? shareLink({ fragment: view.fragment }) : alertPlayer("This board is too large for a link."),
    },
  ];
  const screen = createBoardScreen(
    {
      rulebook: () => titleOf("battleship"),
      board: {
        stage: html("div", "ocean", grid.element),
        status: status.element,
        // C is for Share here.
        commands: [grid.zoom, { ...grid.tellAround, key: undefined }, labelsCommand(() => view.has_letters)],
        keys: [["Arrows, HJKL", "Choose a square"]],
        press(key) {
          if (!key.startsWith("Arrow")) return false;
          grid.at(subject() ?? grid.cursor())?.focus({ preventScroll: true });
          grid.steer(key);
          choose(grid.cursor());
          return true;
        },
      },
      commands,
      guide: GUIDE,
      controls: html("div", "answers", subjectName, answerButtons),
      details: { title: "Entries", element: log.element },
    },
    signal,
  );

  function currentNote() {
    if (!advice) return note("plain", { heading: "Counting…" });
    const tone = advice.best ? "hint" : advice.is_won ? "good" : "bad";
    // Later on the reason says whether the odds are exact, and a phone has no room for both.
    const isFirst = view.log.length === 0;
    const text =
      isFirst && advice.heat ? [html("p", "aim", HOW), html("p", "faint", heatCaption(advice.heat))] : [advice.why];
    if (isCounting) return note(tone, { heading: "Counting…", text });
    return note(tone, { heading: advice.heading, text: [html("div", "row slot remedies", remedies(advice)), ...text] });
  }

  /** @param {PaperAdvice} advice */
  function remedies({ repairs, erasures }) {
    if (erasures.length) {
      const names = erasures.map((square) => nameOf(square, view.has_letters)).join(", ");
      return [button(`Erase ${names}`, () => give({ order: "erase_all", squares: erasures }), { class: "primary" })];
    }
    return repairs.map(({ row, col, answer, words }, rank) =>
      button(words, () => give({ order: "enter", square: { row, col }, answer }), { class: rank ? "" : "primary" }),
    );
  }

  function draw() {
    const [lookOf, square] = [looks(view, { overlay: advice?.heat, isLive: true }), subject()];
    const current = isCounting ? undefined : advice;
    /** @type {[Cell | null | undefined, string, string][]} */
    const marks = [
      [current?.best, "hinted", "the best attack"],
      [chosen, "chosen", "chosen"],
    ];
    for (const slip of current?.erasures.length ? current.erasures : [current?.fault])
      marks.push([slip, "untrue", "a likely slip"]);
    grid.draw({ rows: view.level.rows, cols: view.level.cols, hasLetters: view.has_letters }, (cell) => {
      const look = lookOf(cell);
      for (const [, name, words] of marks.filter(([marked]) => marked && keyOf(marked) === keyOf(cell))) {
        look.classes.push(name);
        look.label += `, ${words}`;
      }
      return look;
    });
    if (square) grid.point(square);
    if (square && grid.hasFocus()) grid.at(square)?.focus({ preventScroll: true });
    grid.reveal(square);
    fill(subjectName, square ? nameOf(square, view.has_letters) : "…");
    for (const answer of answerButtons) enable(answer, Boolean(square));
    status.show(view);
    log.show(view);
    screen.element.ariaBusy = String(isCounting);
    screen.show({
      title: "Battleship assistant",
      subtitle: "for a game played elsewhere",
      notes: [log.trouble, currentNote()],
    });
  }

  addEventListener("focus", catchUp, { signal });
  count();
  return { title: "Battleship assistant", content: screen.element };
}
