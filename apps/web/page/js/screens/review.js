// Stepping through a game, with its review if it has ended. A move is shown as the choice that it was.
import { get, post } from "../api.js";
import { button, capitalised, fill, html, icon, unbroken } from "../dom.js";
import { moduleOf } from "../games/index.js";
import { announce, navigate } from "../shell.js";
import { createBoardScreen } from "./board-screen.js";
import { createChart } from "./chart.js";
import { note } from "./note.js";
import { createShareButton } from "./share.js";

/** @import { Command, GameReview, MoveReview, Position, Retry, Screen, Visit } from "#types" */

/**
 * What is on show. `number` is the move under review, from 1; the summary comes before the first and after the last.
 * `verdict` is on that move by itself, if the review has none.
 * @typedef {{ number: number, mode: "choice" | "result" | "retry", attempt?: Retry, verdict?: MoveReview }} Place
 */

/** @param {"played" | "hinted"} kind */
const swatch = (kind) => html("span", { class: `swatch ${kind}`, "aria-hidden": true });

/**
 * @param {MoveReview} move
 * @param {string} [told] What it did, if the board shows that already.
 */
export function verdictNote({ verdict, verdict_words, played_words, remark, better_words, why }, told) {
  const better = better_words && html("b", {}, swatch("hinted"), unbroken(`Better: ${better_words}. `));
  return note(verdict, {
    heading: [swatch("played"), `${capitalised(played_words)}: ${verdict_words}`],
    text: [told, remark, better && html("p", {}, better, unbroken(why ?? ""))],
  });
}

/** @param {Retry} [attempt] */
function retryNote(attempt) {
  if (!attempt) return note("hint", { heading: "Find a better move", text: ["Your saved game does not change."] });
  return note(attempt.review.verdict, { heading: attempt.heading, text: [attempt.review.remark] });
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function review({ parts: [save, slot, first = "0"], signal }) {
  const path = `/saves/${save}/games/${slot}`;
  /** @param {Place} place */
  const positionOf = ({ number, mode }) => Math.max(0, mode === "result" ? number : number - 1);
  /** @type {Place} */
  let place = { number: Math.min(Number(first), 1e9), mode: "choice" };
  /** @type {Position} */
  let shown = await get(`${path}/positions/${positionOf(place)}`, signal);
  const [end, isOver] = [shown.moves + 1, shown.status !== "playing"];
  place.number = Math.min(place.number, end);
  /** @type {GameReview | undefined} */
  let graded;
  /** @type {ReturnType<typeof createChart> | undefined} */
  let chart;

  const isAtMove = () => place.number > 0 && place.number < end;
  const isRetrying = () => place.mode === "retry";
  function move() {
    const reviewed = graded?.moves[place.number - 1];
    return reviewed?.judged ? reviewed : (place.verdict ?? reviewed);
  }
  const isResigning = () => shown.next === "resign";
  const board = (await moduleOf(shown.game)).createBoard({
    path: () => `/saves/${save}`,
    refresh: () => screen.refresh(),
    async play(choose) {
      const tried = place;
      const action = isRetrying() && !place.attempt?.is_solved && (await choose());
      if (!action) return;
      tried.attempt = await post(`${path}/positions/${positionOf(tried)}/retry`, { action }, signal);
      if (tried === place) draw();
    },
  });

  /**
   * @param {number} number
   * @param {Place["mode"]} mode
   */
  async function go(number, mode = "choice") {
    const wanted = { number: Math.max(0, Math.min(number, end)), mode };
    place = wanted;
    /** @type {Position} */
    const next = await get(`${path}/positions/${positionOf(place)}`, signal);
    if (place !== wanted) return;
    shown = next;
    history.replaceState(null, "", `#/save/${save}/review/${slot}/${place.number}`);
    draw(mode === "result");
    judge();
  }

  let judging = new AbortController();

  /** The move on show does not wait for the whole review, nor share its limit of work. */
  async function judge() {
    judging.abort();
    judging = new AbortController();
    const asked = place;
    if (!isOver || !isAtMove() || asked.mode !== "choice" || isResigning() || move()?.judged) return;
    const route = `${path}/positions/${positionOf(asked)}/retry`;
    asked.verdict = (await post(route, { action: shown.next }, AbortSignal.any([signal, judging.signal]))).review;
    if (asked === place) draw();
  }

  /** The next move that has a better one, going round. */
  function nextSlip() {
    const slips = graded?.moves.filter(({ better_words }) => better_words) ?? [];
    return (slips.find(({ number }) => number > place.number) ?? slips[0])?.number;
  }

  function summaryNote() {
    if (!isOver) return note("plain", { text: ["The secrets and the review come when the game has ended."] });
    if (!graded) return note("plain", { heading: "Reviewing…", text: ["You can step through the moves meanwhile."] });
    const { heading, ending, tally, commentary, turning_point: turningPoint } = graded;
    const jump =
      turningPoint && button(`Turning point: move ${turningPoint}`, () => go(turningPoint), { class: "primary" });
    return note("hint", { heading: [heading, jump], text: [`${ending} Your moves: ${tally}.`, commentary.join(" ")] });
  }

  function currentNote() {
    const verdict = move();
    if (isRetrying()) return retryNote(place.attempt);
    if (!isAtMove()) return summaryNote();
    if (place.mode === "result")
      return note("plain", { heading: shown.game.headline ?? "What came of it", text: [shown.told] });
    return verdict
      ? verdictNote(verdict)
      : note("plain", { heading: isOver && !isResigning() && "Reviewing…", text: [shown.next_told] });
  }

  function draw(isNew = false) {
    const { game, secrets, next } = shown;
    const verdict = move();
    const choice = { played: next, hint: verdict?.better_words && verdict.better, evidence: verdict?.evidence };
    const isSolved = place.attempt?.is_solved;
    const retry = {
      [isSolved ? "hint" : "played"]: place.attempt?.review.played,
      isLive: !isSolved,
      secrets: undefined,
    };
    board.show({ game, isLive: false, isNew, secrets, ...(isAtMove() && { choice, retry, result: {} }[place.mode]) });
    share.show(game);
    chart?.point(place.number);
    slider.value = String(place.number);
    stepper.hidden = isRetrying();
    // A score needs no "won", which would be false of a match's loser.
    const outcome = `${game.name}: ${shown.score?.summary ?? shown.status}`;
    const step = `${place.mode === "result" ? "After move" : "Move"} ${place.number} of ${shown.moves}`;
    const words = currentNote();
    screen.show({
      title: game.title,
      subtitle: [html("b", {}, `${kind} · `), html("span", {}, isAtMove() ? step : outcome)],
      notes: [words],
    });
    announce(`${isAtMove() ? step : outcome}. ${[...words.children].map((part) => part.textContent).join(" ")}`);
  }

  /** @type {[string, string, string, () => number][]} */
  const steps = [
    ["To the summary", "first", "Home", () => 0],
    ["Back a move", "back", "ArrowLeft", () => place.number - 1],
    ["On a move", "on", "ArrowRight", () => place.number + 1],
    ["To the end", "last", "End", () => end],
  ];
  const isStepping = () => !isRetrying();
  /** @type {Command[]} */
  const commands = [
    ...steps.map(([label, icon, key, target]) => ({ label, icon, key, isShown: isStepping, act: () => go(target()) })),
    {
      label: "Result",
      icon: "eye",
      key: "Enter",
      place: "main",
      repeats: true,
      isShown: isStepping,
      isEnabled: isAtMove,
      isPressed: () => place.mode === "result",
      act: () => go(place.number, place.mode === "result" ? "choice" : "result"),
    },
    {
      label: "Retry",
      icon: "restart",
      key: "r",
      place: "main",
      isShown: () => isOver && isStepping(),
      isEnabled: () => Boolean(move()?.better_words),
      act: () => go(place.number, "retry"),
    },
    { label: "Back", icon: "back", key: "Escape", place: "main", isShown: isRetrying, act: () => go(place.number) },
    {
      label: "Next slip",
      icon: "flag",
      key: "s",
      place: "main",
      repeats: true,
      isShown: () => isOver && isStepping(),
      isEnabled: () => Boolean(nextSlip()),
      act: () => go(nextSlip() ?? 0),
    },
    {
      label: "Turning point",
      icon: "chart",
      key: "t",
      place: "menu",
      isShown: () => Boolean(graded?.turning_point),
      act: () => go(graded?.turning_point ?? 0),
    },
    { label: "Back to the game", icon: "close", key: "v", place: "bar", act: () => navigate(`#/save/${save}`) },
  ];
  /** @type {HTMLInputElement} */
  const slider = html("input", {
    type: "range",
    min: 0,
    max: end,
    "aria-label": "Move",
    input: () => go(slider.valueAsNumber),
  });
  const arrows = steps.map(([label, picture, , target]) =>
    button(icon(picture), () => go(target()), { "aria-label": label, "data-repeats": true }),
  );
  const stepper = html("div", "row stepper", arrows.slice(0, 2), slider, arrows.slice(2));
  const [share, overview] = [createShareButton(() => path), html("div", "card stack slot")];
  const kind = isOver ? "Review" : "Replay";
  const screen = createBoardScreen(
    {
      game: shown.game,
      board,
      commands,
      takesMoves: isRetrying,
      controls: stepper,
      share: share.element,
      details: { title: "Chart", element: overview },
    },
    signal,
  );

  async function grade() {
    /** @type {GameReview} */
    const review = await get(`${path}/review`, signal);
    [graded, chart] = [review, review.moves.some(({ judged }) => judged) ? createChart(review, go) : undefined];
    fill(overview, chart?.element, html("p", "faint", "Moves are judged on what could be known then."));
    draw();
  }

  draw();
  if (isOver) grade();
  judge();
  return { title: `${kind} of ${shown.game.title}`, content: screen.element };
}
