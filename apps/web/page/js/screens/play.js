// Playing one game.
import { get, send } from "../api.js";
import { animate, button, capitalised, enable, fill, html, icon } from "../dom.js";
import { moduleOf } from "../games/index.js";
import { alertPlayer, announce, confirmThen, onKeys, openDialog, start } from "../shell.js";
import { showHelp, titleOf } from "./help.js";
import { playMatch } from "./match.js";
import { lessonButtons, presetButtons } from "./presets.js";
import { createLog, takeSeat } from "./seat.js";
import { createShareButton, shareGame } from "./share.js";

/** @import { Game, Hint, HintReply, OverlayReply, Screen, Table, Visit } from "#types" */

/** @param {Game} game */
async function offerNewGame(game) {
  const title = await titleOf(game.game);
  const lessons = html("div", "lessons slot", lessonButtons(title));
  openDialog(
    "New game",
    html("div", "row tools", presetButtons(title)),
    lessons,
    html("p", "faint", "This game stays among your saves."),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function play({ parts, signal }) {
  /** @type {Table} */
  const first = await get(`/saves/${parts[0]}`, signal);
  const module = await moduleOf(first.game);
  if (first.match) return playMatch(first, module, signal);
  /** @type {Hint | undefined} */
  let hint;
  /** @type {unknown} */
  let overlay;
  let wantsOverlay = false;

  const seat = takeSeat(first, signal, (table, order) => {
    if (order !== "assist") {
      [hint, overlay] = [undefined, undefined];
      alertPlayer();
      const ending = { playing: "", won: " You win!", lost: " You lose." }[table.game.status];
      announce(
        order === "play" || order === "redo"
          ? `${table.log.at(-1)}${ending}`
          : `Now after ${table.game.position} moves.`,
      );
      if (wantsOverlay) fetchOverlay();
    }
    draw(order === "play" || order === "redo");
  });
  const isLive = () => seat.table().game.status === "playing";
  const board = module.createBoard({
    path: seat.path,
    play: (action, by) => seat.order("play", action, by),
    async mark(cell, marked) {
      seat.table().marks = await (
        await send("PUT", `${seat.path()}/marks`, { row: cell.row, col: cell.col, marked })
      ).json();
      announce(marked ? "Marked." : "Mark cleared.");
      draw();
    },
  });

  /**
   * Advice for the position on show, unless that has changed by the time it comes.
   * @param {"hint" | "overlay"} kind
   */
  async function ask(kind) {
    if (!seat.table().game.assisted) await seat.order("assist");
    /** @type {Partial<HintReply & OverlayReply>} */
    const answer = await get(`${seat.path()}/${kind}`, signal);
    return answer.version === seat.table().version ? answer : undefined;
  }

  async function fetchOverlay() {
    if (!isLive()) return;
    overlay = (await ask("overlay"))?.overlay ?? overlay;
    draw();
  }

  async function fetchHint() {
    hint = (await ask("hint"))?.hint ?? hint;
    if (hint) announce(`Hint: ${hint.words}. ${hint.why}`);
    draw();
    note.scrollIntoView({ block: "nearest" });
  }

  function toggleOverlay() {
    wantsOverlay = !wantsOverlay;
    if (wantsOverlay) fetchOverlay();
    draw();
  }

  const resign = () =>
    confirmThen("Resign this game?", "It counts as a loss, and shows the secrets.", "Resign", () =>
      seat.order("play", "resign"),
    );
  /** @type {(picture: string, label: string, key: string, act: () => unknown) => [string, HTMLElement]} */
  const tool = (picture, label, key, act) => [key, button([icon(picture), label], act, { title: `Key: ${key}` })];
  const tools = Object.fromEntries([
    tool("hint", "Hint", "i", fetchHint),
    ...(first.game.overlay_name ? [tool("eye", first.game.overlay_name, "o", toggleOverlay)] : []),
    tool("undo", "Undo", "u", () => seat.order("undo")),
    tool("redo", "Redo", "r", () => seat.order("redo")),
    tool("restart", "Restart", "R", () => seat.order("restart")),
    tool("close", "Resign", "x", resign),
  ]);
  const others = Object.fromEntries([
    tool("plus", "New game", "n", () => offerNewGame(first.game)),
    tool("help", "Help", "?", () => titleOf(first.game.game).then(showHelp)),
  ]);
  for (const key of "ur") tools[key].dataset.repeats = "";
  const replay = html("a", "button", icon("chart"), "Replay");
  const gamePath = () => `${seat.path()}/games/0`;
  const [note, marks, log, share] = [
    html("div", "slot"),
    html("span", "row"),
    createLog(),
    createShareButton(gamePath),
  ];
  const challenge = html("p", "lesson slot");

  function noteOf() {
    const { game } = seat.table();
    if (isLive()) {
      const follow = button("Play it", () => seat.order("play", hint?.action, "click"), { title: "Key: y" });
      return (
        hint &&
        html("div", "card note hint stack", html("b", {}, capitalised(hint.words)), html("p", {}, hint.why), follow)
      );
    }
    const ways = [
      html("a", { class: "button primary", href: replay.getAttribute("href") }, icon("chart"), "Review"),
      button(game.score && game.next_lesson ? `Next: ${game.next_lesson.summary.split(":")[0]}` : "Play another", () =>
        another(game),
      ),
      game.score &&
        button([icon("link"), "Challenge a friend"], () => shareGame(gamePath(), true), {
          title: "Copy a link to this level, with your name and score",
        }),
    ];
    const heading = html("h2", {}, game.score ? `You win: ${game.score.summary}` : "You lose");
    return html("div", `card note stack ${game.score ? "good" : "bad"}`, heading, html("div", "row tools", ways));
  }

  /** @param {Game} game */
  function another({ game, preset, score, next_lesson }) {
    const next = score && first.game.is_lesson ? next_lesson?.name : preset;
    return next ? start("/saves", { game, preset: next }) : offerNewGame(first.game);
  }

  function draw(isNew = false) {
    const table = seat.table();
    const { game } = table;
    board.show({
      game,
      isLive: isLive(),
      isNew,
      secrets: game.secrets,
      marks: table.marks,
      hint: hint?.action,
      overlay: wantsOverlay ? overlay : undefined,
    });
    share.show(game);
    fill(challenge, table.challenge);
    replay.href = `#/save/${table.save}/review/0`;
    const hadFocus = note.contains(document.activeElement);
    fill(note, noteOf());
    if (hadFocus) tools.i.focus({ preventScroll: true });
    if (isNew && !isLive()) {
      animate(
        note,
        [
          { opacity: 0, scale: 0.8 },
          { opacity: 1, scale: 1 },
        ],
        300,
        200,
      );
      note.scrollIntoView({ block: "nearest" });
    }
    fill(marks, html("span", "faint", game.name), game.assisted && html("span", "tag doubtful", "assisted"));
    log.show(table, game.is_lesson ? "What happens is told here." : game.aim);
    /** @type {Record<string, boolean>} */
    const isEnabled = { u: game.position > 0, R: game.position > 0, r: game.position < game.moves };
    for (const [key, element] of Object.entries(tools)) enable(element, isEnabled[key] ?? isLive());
    tools.o?.setAttribute("aria-pressed", String(wantsOverlay));
  }

  onKeys(signal, (key) => {
    const control = { ...tools, ...others, v: replay, y: hint && note.querySelector("button") }[key];
    control?.click();
    return control || board.press(key);
  });
  draw();
  const heading = html("div", "row", html("h1", {}, first.game.title), share.element);
  const side = [
    board.status,
    html("div", "row tools", Object.values(tools)),
    note,
    log.element,
    html("div", "row tools", Object.values(others), replay, seat.exportButton()),
  ];
  const table = html(
    "div",
    "table",
    html("div", "stage stack", first.game.is_lesson && html("p", "lesson", first.game.aim), challenge, board.stage),
    html("div", "side stack", log.trouble, ...side),
  );
  return {
    title: first.game.title,
    content: html("div", {}, html("div", "heading row spread", heading, marks), table),
  };
}
