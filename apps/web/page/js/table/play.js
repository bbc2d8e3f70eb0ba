// Playing at a table of any kind: a single game, a match, or a game for two.
import { api, get, put } from "../api.js";
import { fill, html, part } from "../dom.js";
import { feel } from "../feel.js";
import { moduleOf } from "../games/index.js";
import { onKeys } from "../keys.js";
import { latestOnly } from "../latest.js";
import { alertPlayer, announce, announceAlso, warn } from "../messages.js";
import { createBoardScreen } from "../screens/board-screen.js";
import { createLog } from "../screens/note.js";
import { offerToKeep } from "../screens/safekeeping.js";
import { createShareButton } from "../screens/share.js";
import { ignoreSecondClick } from "../shell.js";
import { callPlayer } from "./attention.js";
import { pathOf } from "./connection.js";
import { follow } from "./events.js";
import { welcome } from "./invitation.js";
import { dueLink, showLinks } from "./outbox.js";
import { playCommands } from "./play-commands.js";
import { createPlayState } from "./play-state.js";
import {
  absence,
  addStars,
  announcement,
  currentNote,
  greeting,
  handOverCard,
  lineTrouble,
  standingsTable,
  starsAnnouncement,
  subtitle,
} from "./play-views.js";

/** @import { Board, GameModule, Screen, Visit } from "#types" */
/** @import { PlayState } from "./play-state.js" */
/** @typedef {{ element: HTMLElement, board?: Board, draw(isNew: boolean): void }} Scene */

/** How long the last move has to be heard, before the tune of the ending. */
const LAST_MOVE_MS = 600;

/**
 * @param {PlayState} state
 * @param {AbortSignal} signal
 * @returns {Scene}
 */
function handOver({ table }, signal) {
  const take = () => table.showAs(table.view().seat);
  onKeys(
    signal,
    (key) => key === "Enter" && take(),
    () => true,
  );
  return { element: handOverCard(table.view(), take), draw() {} };
}

/**
 * @param {PlayState} state
 * @param {AbortSignal} signal
 */
function guardEnter(state, signal) {
  /** @param {KeyboardEvent} event */
  function guard(event) {
    const isOnBoard = event.target instanceof Element && event.target.matches("main, body, .stage *");
    // Another key shows that Enter is no longer held.
    if (event.key !== "Enter" && event.key !== " ") return state.liftGuard();
    if (!isOnBoard || !state.swallowsEnter(event.repeat)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", guard, { capture: true, signal });
}

/**
 * @param {PlayState} state
 * @param {GameModule} module
 * @param {AbortSignal} signal
 * @returns {Scene}
 */
function atBoard(state, module, signal) {
  const { table } = state;
  const board = module.createBoard({
    seat: () => [table.path(), table.view().seat],
    signal,
    play: state.play,
    refresh: () => screen.refresh(),
    async mark({ row, col }, marked) {
      table.view().marks = await put(`${table.path()}/marks`, { row, col, marked });
      announce(marked ? "Marked." : "Mark cleared.");
      draw(false);
    },
  });
  const [log, ranks] = [createLog(), html("div", "card")];
  const trouble = html("p", { class: "trouble slot", role: "alert" });
  const share = createShareButton(() => `${table.path()}/games/${table.view().slot}`);
  const details = table.view().standings
    ? { title: "Standings and log", element: html("div", "stack", ranks, log.element) }
    : { title: "Log", element: log.element };
  const rulebook = () => get(`${table.path()}/rules`);
  const screen = createBoardScreen(
    { rulebook, board, commands: playCommands(state), queue: table, share: share.element, details },
    signal,
  );
  guardEnter(state, signal);

  /** @param {boolean} isNew */
  function draw(isNew) {
    const [view, game, { hint, overlay }] = [table.view(), state.game(), state];
    if (!game) return;
    const advice = { hint: hint?.action, evidence: hint?.evidence, overlay };
    board.show({ game, isLive: state.isLive(), isNew, secrets: game.secrets, marks: view.marks, ...advice });
    screen.element.classList.toggle("waiting", view.stage === "waiting" || state.showsLast);
    screen.element.classList.toggle("computer", game.is_computers);
    if (view.standings) fill(ranks, standingsTable(view.standings, game.name));
    share.show({ ...game, can_share: game.can_share && !state.showsLast });
    log.show(view);
    if (trouble.textContent !== (lineTrouble(state) ?? "")) fill(trouble, lineTrouble(state));
    const notes = [trouble, log.trouble, currentNote(state, board.caption)];
    screen.show({ title: view.title, subtitle: subtitle(state), notes });
  }

  return { element: screen.element, board, draw };
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function play({ parts: [save], signal }) {
  const first = await get(pathOf(save), signal);
  const module = await moduleOf(first.game?.game ?? (await get(`${pathOf(save)}/rules`, signal)).name, first.title);
  const content = html("div", "table");
  /** @type {{ name: string, scene: Scene } | undefined} */
  let current;
  const supersede = latestOnly(signal);

  const state = createPlayState(first, api, signal, {
    draw,
    warn,
    tell(before, order) {
      const view = state.table.view();
      if (view.save !== before.save) history.replaceState(null, "", `#/save/${view.save}`);
      if (!view.allows.help) callPlayer(view, before);
      sendOn();
      if (order && dueLink(state)?.is_invitation) showLinks(state);
      // The friend has answered the link that is on show.
      if (!order && view.moves > before.moves) document.querySelector("dialog.links")?.remove();
      if (order && order !== "assist" && order !== "computer") alertPlayer(view.notice ?? undefined);
      announce(announcement(state, current?.scene.board, before, order));
      if (view.stage !== "over" || before.stage === "over") return;
      feel(view.status === "won" ? "win" : "loss", LAST_MOVE_MS);
      offerToKeep(signal);
    },
    award(stars) {
      addStars(content, stars);
      announceAlso(starsAnnouncement(stars));
    },
  });

  /** A hand-over takes the board away, with all that the last player has left on it. */
  function draw(isNew = false) {
    const { game, seat } = state.table.view();
    const name = game ? "board" : `hand-over to ${seat}`;
    if (signal.aborted) return;
    if (current?.name !== name) {
      const leaving = supersede();
      current = { name, scene: game ? atBoard(state, module, leaving) : handOver(state, leaving) };
      fill(content, current.scene.element);
      ignoreSecondClick();
      if (content.isConnected && !document.querySelector("dialog")) part("main").focus({ preventScroll: true });
    }
    current.scene.draw(isNew);
  }

  const sendOn = follow(state.table, signal, (news) => {
    const [before, wasAway] = [state.line, absence(state)];
    state.line = { ...before, ...news };
    if (JSON.stringify(state.line) === JSON.stringify(before)) return;
    draw();
    if (absence(state) && !wasAway) announceAlso(`${absence(state)}.`);
    if (state.line.isFriendHere && wasAway) announceAlso(`${state.table.view().friend} is back.`);
  });
  draw();
  // A dialog lives in the screen, which is not on show yet.
  setTimeout(() => {
    if (signal.aborted) return;
    announce(greeting(state, current?.scene.board));
    welcome(state.table);
  });
  return { title: (!first.allows.help && first.heading) || first.title, content };
}
