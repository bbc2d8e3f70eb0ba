// Playing a match.
import { button, enable, fill, html, icon } from "../dom.js";
import { announce, confirmThen, onKeys } from "../shell.js";
import { showHelp, titleOf } from "./help.js";
import { createLog, takeSeat } from "./seat.js";

/** @import { GameModule, Match, Screen, Table } from "#types" */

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
 * @param {Table} first
 * @param {GameModule} module
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function playMatch(first, module, signal) {
  const title = `${first.game.title} match`;
  let pause = 0;
  /** @type {(() => unknown) | undefined} */
  let afterPause;
  let isLive = false;
  const seat = takeSeat(first, signal, (table, order) => {
    if (order) announce(`${table.log.at(-1)} ${table.match?.verdict ?? ""}`);
    draw(Boolean(order));
  });
  const board = module.createBoard({
    path: seat.path,
    play: (action) => seat.order("play", action, "click"),
    mark() {},
  });
  const [heading, note, ranks, log] = [html("h1"), html("div", "slot"), html("div", "card"), createLog()];
  const owner = html("h2", "owner");
  const stage = html("div", "stage", owner, board.stage);
  const resign = button([icon("close"), "Resign"], () =>
    confirmThen(
      `${seat.table().game.name}, resign the match?`,
      "You give up all your rounds, and rank last.",
      "Resign",
      () => seat.order("play", "resign"),
    ),
  );
  const help = button([icon("help"), "Help"], () => titleOf(first.game.game).then(showHelp));
  // A click on the ocean does not do this: one that came a moment late would be an attack.
  const goOn = button([icon("on"), "Go on"], endPause, { "data-repeats": true });
  stage.addEventListener("keydown", (event) => event.key === "Enter" && endPause());

  function endPause() {
    const next = afterPause;
    afterPause = undefined;
    clearTimeout(pause);
    if (!signal.aborted) next?.();
  }

  /** @param {boolean} isNew Whether to show the attack just made before going on. */
  function draw(isNew) {
    const table = seat.table();
    const match = /** @type {Match} */ (table.match);
    const { slot, game } = (isNew && match.last) || table;
    const isWaiting = !match.verdict && (slot !== table.slot || match.awaits_computer);
    isLive = !match.verdict && !isWaiting;
    board.show({ game, isLive, isNew, secrets: game.secrets });
    heading.textContent = `${title}, round ${match.games[slot].round} of ${match.rounds}`;
    const reviews = match.games.map(
      ({ round, name, moves }, index) =>
        moves > 0 &&
        html(
          "a",
          { class: "button", href: `#/save/${table.save}/review/${index}` },
          match.rounds > 1 ? `${name}, round ${round}` : name,
        ),
    );
    const words = isLive ? `${game.name}, it is your turn` : `${game.name}'s ocean`;
    const isComputer = match.games[slot].computer;
    const ending = [html("h2", {}, match.verdict), html("p", {}, "Review a game:"), html("div", "row tools", reviews)];
    fill(note, match.verdict && html("div", "card note stack good", ending));
    owner.textContent = words;
    stage.classList.toggle("waiting", isWaiting);
    stage.classList.toggle("computer", isComputer);
    fill(ranks, standings(match, match.verdict ? "" : game.name));
    log.show(table, "Each player has a fleet of their own to sink. The fewest attacks wins.");
    enable(resign, isLive);
    enable(goOn, isWaiting);
    clearTimeout(pause);
    afterPause = undefined;
    if (isLive && !isNew) announce(words);
    if (!isWaiting) return;
    afterPause = () => (match.awaits_computer ? seat.order("computer") : draw(false));
    pause = setTimeout(endPause, match.pause_ms);
  }

  onKeys(signal, (key) => {
    const control = { x: resign, "?": help }[key];
    control?.click();
    return control || board.press(key);
  });
  draw(false);
  const tools = html(
    "div",
    "row tools",
    goOn,
    resign,
    help,
    html("a", { class: "button", href: "#/match" }, icon("plus"), "New match"),
    seat.exportButton(),
  );
  const side = html("div", "side stack", log.trouble, note, ranks, board.status, log.element, tools);
  return {
    title,
    content: html("div", {}, html("div", "heading", heading), html("div", "table", stage, side)),
  };
}
