// A game at a glance: what each move was worth, and what it gave up.
import { svg } from "../dom.js";

/** @import { GameReview } from "#types" */

const [WIDTH, HEIGHT] = [330, 150];
/** The line's top and bottom, and the losses'. */
const [LINE, BARS] = [
  [18, 66],
  [100, 146],
];
const MARKS = { good: "", doubtful: "?", mistake: "!" };

/**
 * @param {GameReview} review
 * @param {(position: number) => void} seek
 */
export function createChart({ moves, scale }, seek) {
  const step = WIDTH / moves.length;
  /** @param {number} number */
  const middleOf = (number) => (number - 0.5) * step;
  /** @type {(pick: (...numbers: number[]) => number, numbers: number[]) => number} */
  const extreme = (pick, numbers) => numbers.reduce((one, other) => pick(one, other));
  const judged = moves.filter(({ judged }) => judged);
  const values = judged.map(({ value }) => value);
  const [least, most] = [extreme(Math.min, values), extreme(Math.max, values)];
  const worst = extreme(Math.max, [scale.mistake, ...moves.map(({ loss }) => loss)]);

  const points = judged.map(
    ({ number, value }) =>
      `${middleOf(number)},${LINE[1] - ((value - least) / (most - least || 1)) * (LINE[1] - LINE[0])}`,
  );
  const bars = moves
    .filter(({ loss, already_lost }) => loss > 0 && !already_lost)
    .map(({ number, loss, grade }) => {
      // On a linear scale one blunder would flatten all the rest.
      const [width, height] = [Math.min(14, step * 0.8), 2 + Math.sqrt(loss / worst) * (BARS[1] - BARS[0] - 2)];
      const bar = svg("rect", {
        class: "loss",
        x: middleOf(number) - width / 2,
        y: BARS[1] - height,
        width,
        height,
        rx: 1,
      });
      return svg(
        "g",
        { class: grade },
        bar,
        svg("text", { x: middleOf(number), y: BARS[1] - height - 2 }, MARKS[grade]),
      );
    });
  const now = svg("line", { class: "now", y1: 12, y2: BARS[1] });
  /** @param {MouseEvent} event */
  const click = (event) => {
    const { left, width } = element.getBoundingClientRect();
    seek(Math.ceil(((event.clientX - left) / width) * moves.length));
  };
  const element = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "A chart of each move's worth and loss",
      click,
    },
    svg("text", { y: 10 }, `Each move's worth, by ${scale.unit}`),
    svg("polyline", { class: "worth", points: points.join(" ") }),
    svg("text", { y: 84 }, bars.length ? "What it gave up: ? doubtful, ! a mistake" : "No move gave anything up"),
    svg("line", { class: "axis", x2: WIDTH, y1: BARS[1], y2: BARS[1] }),
    bars,
    now,
  );
  return {
    element,
    /** @param {number} position */
    point(position) {
      now.style.opacity = position > 0 && position <= moves.length ? "1" : "0";
      for (const end of ["x1", "x2"]) now.setAttribute(end, String(middleOf(position)));
    },
  };
}
