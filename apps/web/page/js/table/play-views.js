// The words on the play screen, each a function of its state.
import { button, capitalised, count, html, icon, unbroken } from "../dom.js";
import { isGuest } from "../guest.js";
import { READERS_KEYS } from "../messages.js";
import { note, starsLine } from "../screens/note.js";
import { SHARE, shareGame, shareResult } from "../screens/share.js";
import { showInvitation } from "./invitation.js";
import { errand, sendingAdvice } from "./outbox.js";
import { chooseReview, confirmResigning, goOn, reviewAddress } from "./play-commands.js";

/** @import { Board, GamePath, Order, Standings, Stars, Table } from "#types" */
/** @import { PlayState } from "./play-state.js" */

/**
 * @param {Standings} standings
 * @param {string} [current] The player whose game is on show.
 */
export function standingsTable({ columns, lines }, current) {
  const heads = [
    lines[0].rank && html("th", {}, "Rank"),
    html("th", "words", "Player"),
    ...columns.map((name) => html("th", {}, name)),
  ];
  const rows = lines.map(({ rank, name, figures }) =>
    html(
      "tr",
      { "aria-current": name === current },
      rank && html("td", {}, rank),
      html("td", "words", name),
      figures.map((figure) => html("td", {}, figure)),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, rows));
}

/** @param {PlayState} state */
function endingNote(state) {
  const {
    save,
    status,
    heading,
    news,
    next,
    standings,
    replays,
    game,
    allows,
    daily_result: result,
    rematch_token: token,
  } = state.table.view();
  const ranks = standings?.lines.map(({ rank, name, figures }) => `${rank}.\u00a0${name}:\u00a0${figures[0]}`);
  /** @type {GamePath} */
  const path = `${state.table.path()}/games/0`;
  const canChallenge = allows.help && game?.score && !result;
  const ownLabel = state.line.hasRematch ? "Go to the rematch" : (next ?? "New game");
  const nextLabel = isGuest ? token && "Join the rematch" : ownLabel;
  const buttons = [
    replays.length === 1
      ? html("a", { class: "button primary", href: reviewAddress(save, replays[0]) }, icon("chart"), "Review")
      : button([icon("chart"), "Review"], () => chooseReview(save, replays), { class: "primary" }),
    nextLabel && button(nextLabel, () => goOn(state)),
    result && button([icon("copy"), `${SHARE} the result`], () => shareResult(result, path)),
    canChallenge && button([icon("link"), "Challenge a friend"], () => shareGame(path, true)),
  ];
  const text = [html("p", "summary slot", unbroken(news.join(" "))), ranks?.join(" · "), sendingAdvice(state)];
  const element = note(status === "won" ? "good" : "bad", { heading, text, buttons });
  element.classList.toggle("rated", allows.help);
  if (state.stars) addStars(element, state.stars);
  return element;
}

/**
 * The ending's note is not drawn again for its stars, as a finger or the focus may be on one of its buttons.
 * @param {Element} ending That note, or an element around it.
 * @param {Stars} stars
 */
export function addStars(ending, stars) {
  const summary = ending.querySelector(".summary");
  summary?.before(starsLine(stars));
  summary?.prepend(`${unbroken(stars.words)} `);
}

/**
 * Says that the other player is away, once both have come to the table.
 * @param {PlayState} state
 */
export function absence({ table, line }) {
  const { friend, stage, invitation, outbox } = table.view();
  const haveMet = outbox ? outbox.has_friend && outbox.link : (invitation?.is_taken_up ?? true);
  return haveMet && stage !== "over" && line.isFriendHere === false && !line.fault ? `${friend} is away` : undefined;
}

/** @param {PlayState} state */
function headingOf(state) {
  const { stage, heading } = state.table.view();
  return errand(state) ?? (stage === "waiting" ? absence(state) : undefined) ?? heading;
}

/**
 * @param {PlayState} state
 * @param {HTMLElement | undefined} caption The board's own words.
 */
export function currentNote(state, caption) {
  const { stage, aim, news, log, allows, invitation, dead_end: deadEnd } = state.table.view();
  if (stage === "over") return endingNote(state);
  if (state.hint) {
    const follow = button("Play it", () => state.table.inTurn(state.followHint), { title: "Key: Y" });
    return note("hint", {
      heading: [capitalised(state.hint.words), follow],
      text: [state.hint.why, state.overlay !== undefined && caption],
    });
  }
  if (deadEnd) {
    return note("bad", {
      heading: ["No win is left", button("Resign", () => confirmResigning(state))],
      text: [deadEnd],
    });
  }
  const needsLink = invitation?.can_invite && !invitation.is_taken_up && stage === "waiting";
  const lockedOut = invitation && !invitation.link && html("p", "trouble", invitation.words);
  return note((state.isLive() && !allows.help) || errand(state) ? "hint" : "plain", {
    heading: state.showsLast ? state.game()?.label : headingOf(state),
    // Where each seat has secrets, the news tells of the last turns.
    text: allows.onlookers
      ? [...news, aim && html("p", "aim", aim), log.at(-1), caption]
      : [lockedOut, caption, ...news, !news.length && sendingAdvice(state)],
    buttons: [needsLink && button([icon("link"), "Show the link"], () => showInvitation(state.table))],
  });
}

/** @param {PlayState} state */
export function subtitle(state) {
  const { game, table } = state;
  return [
    state.isLive() && absence(state) && html("b", "doubtful", `${absence(state)} · `),
    game()?.assisted && html("b", "doubtful", "assisted · "),
    table.view().is_daily && "daily level · ",
    game()?.label,
  ];
}

/**
 * What keeps the moves from getting through, if anything does.
 * @param {PlayState} state
 */
export function lineTrouble({ table, line }) {
  const { outbox, invitation, stage } = table.view();
  if (line.fault || line.isConnected !== false) return line.fault;
  if (outbox) return stage === "over" ? undefined : "The relay cannot be reached. Wait, or go on by links.";
  if (invitation) return `The connection is lost. If the server has stopped, run “${invitation.command}”.`;
  return "The connection is lost. Trying again; no move is lost.";
}

/**
 * @param {Table} view
 * @param {() => unknown} take
 */
export function handOverCard({ heading, name }, take) {
  const words = html("p", "faint", `${name}, go on when only you can see the screen.`);
  const go = button(`I am ${name}`, take, { class: "primary", title: "Key: Enter" });
  return html("div", "card stack narrow hand-over", icon("eye"), html("h1", {}, heading), words, go);
}

/**
 * What to tell a screen reader of a change.
 * @param {PlayState} state
 * @param {Board | undefined} board
 * @param {Table} before
 * @param {Order["order"]} [order]
 */
export function announcement(state, board, before, order) {
  const { table, hint, showsLast } = state;
  const { allows, stage, moves, aim, news, log, dead_end: deadEnd } = table.view();
  if (hint) return `Hint: ${hint.words}. ${hint.why}`;
  if (order === "assist") return "";
  const isJump = allows.help && stage !== "over" && order !== "play" && order !== "redo";
  if (isJump) return `Now after ${count(moves, "move")}. ${board?.summary?.() ?? ""}`;
  const told = allows.onlookers && moves > before.moves && log.at(-1);
  const isWorthSaying = stage === "over" || (!allows.help && !showsLast);
  const seen = stage !== "over" && moves > before.moves && board?.aftermath?.();
  const lost = deadEnd && `No win is left. ${deadEnd}`;
  // Where the news tells of each side's last turn, the earlier of the two has been heard.
  const fresh = news.filter(
    (line, index) => allows.onlookers || index === news.length - 1 || !before.news.includes(line),
  );
  return [told, !allows.help && aim, isWorthSaying && `${headingOf(state)}.`, ...fresh, seen, lost]
    .filter(Boolean)
    .join(" ");
}

/**
 * What to tell a screen reader on arrival.
 * @param {PlayState} state
 * @param {Board | undefined} board
 */
export function greeting(state, board) {
  const [{ title, aim, news, stage }, heading] = [state.table.view(), headingOf(state)];
  const keys = stage === "moving" && READERS_KEYS;
  return [`${title}.`, heading && `${heading}.`, aim, ...news, board?.summary?.(), keys].filter(Boolean).join(" ");
}

/** @param {Stars} stars */
export function starsAnnouncement({ each, words }) {
  return `Stars: ${each.filter(([, isEarned]) => isEarned).length} of ${each.length}. ${words}`;
}
