// Playing a match.
import { Refusal } from "../api.js";
import { confirmThen, openDialog } from "../dialog.js";
import { button, fill, html, icon } from "../dom.js";
import { alertPlayer, announce, navigate, start } from "../shell.js";
import { createBoardScreen } from "./board-screen.js";
import { createLog, note } from "./note.js";
import { takeSeat } from "./seat.js";

/** @import { Command, GameModule, Match, Screen, Table } from "#types" */

const RETRY_MS = 2000;

/**
 * @param {Match} match
 * @param {string} current
 */
function standings(match, current) {
  const heads = [
    match.verdict && html("th", {}, "Rank"),
    html("th", "words", "Player"),
    html("th", {}, "Attacks"),
    html("th", {}, "To sink"),
  ];
  const lines = match.standings.map(({ rank, name, attacks, afloat, resigned }) =>
    html(
      "tr",
      { "aria-current": name === current },
      match.verdict && html("td", {}, rank),
      html("td", "words", name),
      html("td", {}, attacks),
      html("td", {}, resigned ? "resigned" : afloat),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, lines));
}

/**
 * @param {Match} match
 * @param {string} save
 */
function offerReviews(match, save) {
  const links = match.games.map(({ round, name, moves }, index) => {
    const label = match.rounds > 1 ? `${name}, round ${round}` : name;
    return moves > 0 && html("a", { class: "button", href: `#/save/${save}/review/${index}` }, label);
  });
  openDialog("Review a game", html("div", "row", links));
}

/** @param {Match} match */
const rematch = (match) => start("/matches", match.setup);

/**
 * @param {Match} match
 * @param {string} save
 */
function ending(match, save) {
  const results = match.standings.map(
    ({ rank, name, attacks, resigned }) => `${rank}.\u00a0${name}:\u00a0${resigned ? "resigned" : attacks}`,
  );
  const buttons = [
    match.games.some(({ moves }) => moves > 0) &&
      button([icon("chart"), "Review"], () => offerReviews(match, save), { class: "primary" }),
    button("Rematch", () => rematch(match)),
  ];
  return note(match.is_won ? "good" : "bad", { heading: match.verdict, text: [results.join(" · ")], buttons });
}

/**
 * @param {Table} first
 * @param {GameModule} module
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function playMatch(first, module, signal) {
  const title = `${first.game.title} match`;
  let [pause, guardedUntil, isLive] = [0, 0, false];
  /** @type {(() => unknown) | undefined} */
  let afterPause;
  const seat = takeSeat(first, signal, (table, order) => {
    alertPlayer();
    if (order) announce(`${table.log.at(-1)} ${table.match?.verdict ?? table.match?.round_result ?? ""}`);
    draw(Boolean(order));
  });
  const match = () => /** @type {Match} */ (seat.table().match);
  const board = module.createBoard({
    path: seat.path,
    play: seat.playWhile(() => isLive),
    refresh: () => screen.refresh(),
  });

  /**
   * @param {number} milliseconds
   * @param {() => unknown} next
   */
  function pauseThen(milliseconds, next) {
    [afterPause, pause] = [next, setTimeout(endPause, milliseconds)];
    screen.refresh();
  }

  function endPause() {
    const next = afterPause;
    afterPause = undefined;
    clearTimeout(pause);
    if (!signal.aborted) next?.();
  }

  function playComputer() {
    return seat
      .inTurn(() => seat.order("computer"))
      .catch((error) => {
        if (error instanceof Refusal && error.status === 0) pauseThen(RETRY_MS, playComputer);
        throw error;
      });
  }

  /**
   * Enter ends a pause. One that comes just too late, or is held, must not be the next person's attack.
   * @param {KeyboardEvent} event
   */
  function guard(event) {
    const isOnBoard = event.target instanceof Element && event.target.matches("main, body, .stage *");
    if ((event.key !== "Enter" && event.key !== " ") || !isOnBoard) return;
    if (isLive && performance.now() >= guardedUntil) return;
    event.preventDefault();
    event.stopPropagation();
    guardedUntil = performance.now() + match().guard_ms;
    if (!event.repeat) endPause();
  }
  addEventListener("keydown", guard, { capture: true, signal });

  const resignation = html("p", {}, "You give up all your rounds, and rank last.");
  const resign = () => seat.inTurn(() => seat.order("play", "resign"));
  /** @type {Command[]} */
  const commands = [
    // A click on the ocean does not do this: one that came a moment late would be an attack.
    {
      label: "Go on",
      icon: "on",
      key: "Enter",
      place: "main",
      repeats: true,
      isEnabled: () => Boolean(afterPause),
      act: endPause,
    },
    {
      label: "Resign",
      icon: "close",
      key: "x",
      place: "menu",
      isEnabled: () => isLive,
      act: () => confirmThen(`${seat.table().game.name}, resign the match?`, resignation, "Resign", resign),
    },
    { label: "Rematch", icon: "on", key: "g", isShown: () => Boolean(match().verdict), act: () => rematch(match()) },
    { label: "New match", icon: "plus", key: "n", place: "menu", act: () => navigate("#/match") },
    seat.exportCommand,
  ];
  const [ranks, log] = [html("div", "card"), createLog()];
  const details = { title: "Standings and log", element: html("div", "stack", ranks, log.element) };
  const screen = createBoardScreen({ game: first.game, board, commands, queue: seat, details }, signal);

  /** @param {boolean} isNew Whether to show the attack just made before going on. */
  function draw(isNew) {
    const table = seat.table();
    const { last, verdict, games, rounds, awaits_computer: awaitsComputer, round_result: result } = match();
    const { slot, game } = (isNew && last) || table;
    const isWaiting = !verdict && (slot !== table.slot || awaitsComputer);
    isLive = !verdict && !isWaiting;
    if (isLive && !isNew) guardedUntil = performance.now() + match().guard_ms;
    board.show({ game, isLive, isNew, secrets: game.secrets });
    screen.element.classList.toggle("waiting", isWaiting);
    screen.element.classList.toggle("computer", games[slot].computer);
    fill(ranks, standings(match(), verdict ? "" : game.name));
    log.show(table);

    const heading = isLive ? `${game.name}, it is your turn` : `${game.name}'s ocean`;
    const news = table.log.at(-1) ?? "Each player has a fleet of their own to sink. The fewest attacks wins.";
    const turn = note(isLive ? "hint" : "plain", { heading, text: [result && html("p", "aim", result), news] });
    clearTimeout(pause);
    afterPause = undefined;
    screen.show({
      title,
      subtitle: `Round ${games[slot].round} of ${rounds}`,
      notes: [log.trouble, verdict ? ending(match(), table.save) : turn],
    });
    if (isLive && !isNew) announce(heading);
    if (isWaiting) pauseThen(match().pause_ms, awaitsComputer ? playComputer : () => draw(false));
  }

  draw(false);
  return { title, content: screen.element };
}
