// Stepping through a game, with its review if it has ended.
import { get } from "../api.js";
import { button, capitalised, count, fill, html, icon } from "../dom.js";
import { moduleOf } from "../games/index.js";
import { onKeys } from "../shell.js";
import { createChart } from "./chart.js";
import { createShareButton } from "./share.js";

/** @import { GameReview, Position, Screen, Visit } from "#types" */

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function review({ parts: [save, slot], signal }) {
  const path = `/saves/${save}/games/${slot}`;
  /** @type {Position} */
  let shown = await get(`${path}/positions/0`, signal);
  /** @type {GameReview | undefined} */
  let graded;
  /** @type {ReturnType<typeof createChart> | undefined} */
  let chart;
  const module = await moduleOf(shown.game);
  const share = createShareButton(() => path);
  const board = module.createBoard({ path: () => `/saves/${save}`, play() {}, mark() {} });
  const [summary, verdict] = [html("div", "card stack"), html("div", { "aria-live": "polite" })];
  /** @type {HTMLInputElement} */
  const slider = html("input", {
    type: "range",
    min: 0,
    max: shown.moves,
    value: 0,
    "aria-label": "Moves played",
    input: () => seek(slider.valueAsNumber),
  });

  /** @param {number} position */
  async function seek(position) {
    slider.value = String(position);
    /** @type {Position} */
    const next = await get(`${path}/positions/${slider.value}`, signal);
    if (next.game.position !== slider.valueAsNumber || next.game.position === shown.game.position) return;
    shown = next;
    draw(true);
  }

  function draw(isNew = false) {
    const { position } = shown.game;
    const move = graded?.moves[position - 1];
    const isTurningPoint = graded?.turning_point === position;
    board.show({ game: shown.game, isLive: false, isNew, secrets: shown.secrets });
    share.show(shown.game);
    chart?.point(position);
    const heading = position ? `Move ${position} of ${shown.moves}` : "The start";
    const card = html(
      "div",
      `card note stack ${move?.grade ?? ""}`,
      html("b", {}, heading, move && `: ${move.grade}`, isTurningPoint && ", the turning point"),
      move && html("p", {}, `${capitalised(move.played_words)}. ${move.remark}`),
      move?.better_words && html("p", {}, html("b", {}, `Better: ${move.better_words}. `), move.why),
      html("span", "faint", shown.told ?? "Step through the game with the arrows."),
    );
    fill(verdict, card);
  }

  async function grade() {
    fill(summary, html("p", {}, "Reviewing…"));
    /** @type {GameReview} */
    const review = await get(`${path}/review`, signal);
    graded = review;
    chart = review.moves.length ? createChart(review, seek) : undefined;
    const [good, doubtful, mistakes] = ["good", "doubtful", "mistake"].map(
      (grade) => review.moves.filter((move) => move.grade === grade).length,
    );
    const { accuracy, turning_point: turningPoint } = review;
    fill(
      summary,
      html("h2", {}, accuracy === null ? "No moves to review" : `Accuracy ${Math.round(100 * accuracy)}%`),
      html(
        "p",
        "faint",
        `${good} good, ${doubtful} doubtful, ${count(mistakes, "mistake")}, judged on what could be known then.`,
      ),
      chart?.element,
      turningPoint && button(`Go to the turning point, move ${turningPoint}`, () => seek(turningPoint)),
    );
    draw();
  }

  /** @type {Record<string, [string, string, () => number]>} */
  const steps = {
    Home: ["first", "To the start", () => 0],
    ArrowLeft: ["back", "Back a move", () => slider.valueAsNumber - 1],
    ArrowRight: ["on", "On a move", () => slider.valueAsNumber + 1],
    End: ["last", "To the end", () => shown.moves],
  };
  const buttons = Object.values(steps).map(([picture, label, target]) =>
    button(icon(picture), () => seek(target()), { "aria-label": label, "data-repeats": true }),
  );
  onKeys(signal, (key) => board.press(key) || (Object.hasOwn(steps, key) && seek(steps[key][2]())));

  draw();
  if (shown.status === "playing")
    fill(summary, html("p", {}, "The secrets and the review come when the game has ended."));
  else grade();
  const title = `${shown.game.title} ${shown.status === "playing" ? "replay" : "review"}`;
  // A score needs no "won", which would be false of a match's loser.
  const outcome = `${shown.game.name}: ${shown.score?.summary ?? shown.status}`;
  const back = html("a", { class: "button", href: `#/save/${save}` }, icon("back"), "Back to the game");
  const heading = html(
    "div",
    "heading row spread",
    html("div", "row", html("h1", {}, title), html("span", "faint", outcome), share.element),
    back,
  );
  const side = html(
    "div",
    "side stack",
    html("div", "row stepper", buttons.slice(0, 2), slider, buttons.slice(2)),
    summary,
    verdict,
    board.status,
  );
  return { title, content: html("div", {}, heading, html("div", "table", html("div", "stage", board.stage), side)) };
}
