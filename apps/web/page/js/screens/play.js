// Playing one game.
import { get, send } from "../api.js";
import { confirmHelp, confirmThen, openDialog } from "../dialog.js";
import { button, capitalised, count, html, icon } from "../dom.js";
import { moduleOf } from "../games/index.js";
import { alertPlayer, announce, navigate, start } from "../shell.js";
import { createBoardScreen } from "./board-screen.js";
import { titleOf } from "./help.js";
import { playMatch } from "./match.js";
import { createLog, note } from "./note.js";
import { lessonButtons, presetButtons } from "./presets.js";
import { takeSeat } from "./seat.js";
import { copyResult, createShareButton, shareGame } from "./share.js";

/** @import { Command, DuelView, Game, Hint, HintReply, OverlayReply, Screen, Table, Visit } from "#types" */

/** @param {Game} game */
async function offerNewGame(game) {
  const title = await titleOf(game.game);
  openDialog(
    "New game",
    html("div", "row tools", presetButtons(title)),
    html("div", "lessons slot", lessonButtons(title)),
    html("p", "faint", "This game stays among your saves."),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function play({ parts, signal }) {
  /** @type {Table | DuelView} */
  const first = await get(`/saves/${parts[0]}`, signal);
  if ("stage" in first) return (await import("../duel/screen.js")).playDuel(first, first.save, signal);
  const module = await moduleOf(first.game);
  if (first.match) return playMatch(first, module, signal);
  /** @type {Hint | undefined} */
  let hint;
  /** @type {Promise<unknown> | undefined} */
  let hintComing;
  /** @type {unknown} It stays on show until the next one comes, so that the board does not blink. */
  let overlay;
  let wantsOverlay = false;

  const seat = takeSeat(first, signal, ({ game, log }, order) => {
    const isMove = order === "play" || order === "redo";
    if (order !== "assist") {
      hint = undefined;
      alertPlayer();
      const ending = game.ending ? ` ${game.ending.heading}. ${game.ending.why}` : "";
      announce(isMove ? `${log.at(-1)}${ending}` : `Now after ${count(game.position, "move")}.`);
      if (wantsOverlay) fetchOverlay();
    }
    draw(isMove);
  });
  const game = () => seat.table().game;
  const gamePath = () => `${seat.path()}/games/0`;
  const isLive = () => game().status === "playing";
  const board = module.createBoard({
    path: seat.path,
    play: seat.playWhile(isLive),
    refresh: () => screen.refresh(),
    async mark({ row, col }, marked) {
      seat.table().marks = await (await send("PUT", `${seat.path()}/marks`, { row, col, marked })).json();
      announce(marked ? "Marked." : "Mark cleared.");
      draw();
    },
  });

  /**
   * Advice for the position on show, unless that has changed by the time it comes.
   * @param {"hint" | "overlay"} kind
   */
  async function ask(kind) {
    /** @type {Partial<HintReply & OverlayReply>} */
    const answer = await get(`${seat.path()}/${kind}`, signal);
    return answer.version === seat.table().version ? answer : undefined;
  }

  async function fetchOverlay() {
    overlay = isLive() ? ((await ask("overlay"))?.overlay ?? overlay) : undefined;
    draw();
  }

  async function fetchHint() {
    hint = (await ask("hint"))?.hint ?? hint;
    if (hint) announce(`Hint: ${hint.words}. ${hint.why}`);
    draw();
  }

  /**
   * Does something that counts as help: at once, or in a later turn if the player must be asked first.
   * @param {string} verb
   * @param {() => unknown} work
   * @param {string | null} [other] Another warning.
   */
  function withHelp(verb, work, other) {
    const help = seat.table().help_warning;
    return help || other ? confirmHelp(verb, { help, other }, () => seat.inTurn(work)) : work();
  }

  const noteHelp = async () => game().assisted || (await seat.order("assist"));

  async function giveHint() {
    await noteHelp();
    // A slow hint must not hold up the moves behind it.
    hintComing = fetchHint();
  }

  async function toggleOverlay() {
    await noteHelp();
    [wantsOverlay, overlay] = [!wantsOverlay, undefined];
    if (wantsOverlay) fetchOverlay();
    draw();
  }

  function goOn() {
    const next = game().ending?.next;
    return next ? start("/saves", { game: next.game, preset: next.preset }) : offerNewGame(game());
  }

  /** @type {Command} */
  const followHint = {
    label: "Play the hint",
    icon: "play",
    key: "y",
    isShown: isLive,
    async act() {
      await hintComing?.catch(() => {});
      if (hint) await seat.order("play", hint.action);
    },
  };
  const hasMoved = () => game().position > 0;
  const resignation = html("p", {}, "It counts as a loss, and shows the secrets.");
  const reviewAddress = () => `#/save/${seat.table().save}/review/0`;
  const overlayName = first.game.overlay_name ?? "";
  /** @type {Command[]} */
  const commands = [
    {
      label: "Hint",
      icon: "hint",
      key: "i",
      place: "main",
      isEnabled: isLive,
      act: () => withHelp("Show a hint", giveHint),
    },
    followHint,
    {
      label: overlayName,
      icon: "eye",
      key: "o",
      place: "main",
      isShown: () => Boolean(overlayName),
      isEnabled: isLive,
      isPressed: () => wantsOverlay,
      act: () => withHelp(`Show the ${overlayName.toLowerCase()}`, toggleOverlay),
    },
    {
      label: "Undo",
      icon: "undo",
      key: "u",
      place: "main",
      repeats: true,
      isEnabled: hasMoved,
      act: () => withHelp("Undo", () => seat.order("undo")),
    },
    {
      label: "Redo",
      icon: "redo",
      key: "r",
      place: "menu",
      isEnabled: () => game().position < game().moves,
      act: () => seat.order("redo"),
    },
    {
      label: "Restart",
      icon: "restart",
      key: "b",
      place: "menu",
      isEnabled: hasMoved,
      act: () => withHelp("Restart", () => seat.order("restart"), seat.table().restart_warning),
    },
    {
      label: "Resign",
      icon: "close",
      key: "x",
      place: "menu",
      isEnabled: isLive,
      act: () =>
        confirmThen("Resign this game?", resignation, "Resign", () => seat.inTurn(() => seat.order("play", "resign"))),
    },
    { label: "Go on to the next game", icon: "on", key: "g", isShown: () => !isLive(), act: goOn },
    { label: "New game", icon: "plus", key: "n", place: "menu", act: () => offerNewGame(game()) },
    { label: "Replay", icon: "chart", key: "v", place: "menu", act: () => navigate(reviewAddress()) },
    seat.exportCommand,
  ];
  const [log, share] = [createLog(), createShareButton(gamePath)];
  const screen = createBoardScreen(
    {
      game: first.game,
      board,
      commands,
      queue: seat,
      share: share.element,
      details: { title: "Log", element: log.element },
    },
    signal,
  );

  function currentNote() {
    const { game, challenge, daily_result: result, log } = seat.table();
    if (game.ending) {
      const buttons = [
        html("a", { class: "button primary", href: reviewAddress() }, icon("chart"), "Review"),
        button(game.ending.next?.label ?? "New game", goOn),
        result && button([icon("copy"), "Copy the result"], () => copyResult(result)),
        game.score && !result && button([icon("link"), "Challenge a friend"], () => shareGame(gamePath(), true)),
      ];
      return note(game.score ? "good" : "bad", {
        heading: game.ending.heading,
        text: [game.ending.why, challenge],
        buttons,
      });
    }
    if (hint) {
      const follow = button("Play it", () => screen.run(followHint), { title: "Key: Y" });
      return note("hint", {
        heading: [capitalised(hint.words), follow],
        text: [hint.why, overlay !== undefined && board.caption],
      });
    }
    const isStart = game.position === 0;
    const aim = (game.is_lesson ? !game.headline : isStart && !game.goal) && html("p", "aim", game.aim);
    const text = [isStart && challenge, aim, log.at(-1), board.caption];
    return note("plain", { heading: game.headline, text });
  }

  function draw(isNew = false) {
    const table = seat.table();
    const { game, marks } = table;
    board.show({
      game,
      isLive: isLive(),
      isNew,
      secrets: game.secrets,
      marks,
      hint: hint?.action,
      evidence: hint?.evidence,
      overlay,
    });
    share.show(game);
    log.show(table);
    screen.show({
      title: game.title,
      subtitle: [game.assisted && html("b", "doubtful", "assisted · "), table.is_daily && "daily level · ", game.name],
      notes: [log.trouble, currentNote()],
    });
  }

  draw();
  return { title: first.game.title, content: screen.element };
}
