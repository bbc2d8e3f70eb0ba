// How the players have done over time.
import { get } from "../api.js";
import { count, createBar, field, fill, html, svg } from "../dom.js";
import { rateSome } from "./ratings.js";

/** @import { Calendar, Trend, Period, PresetStatistics, Screen, Visit } from "#types" */

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [330, 44, 322, 10, 70];
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/** A shape besides the colour. */
const MARKS = { won: "✓", lost: "×", playing: "○" };

/** @param {Period} period */
const dateOf = ({ started }) => new Date(1000 * started).toLocaleDateString("en", { month: "short", day: "numeric" });

/**
 * @param {Trend} chart
 * @param {Period[]} periods
 */
function drawing({ title, ends, points }, periods) {
  const places = points.flatMap((point, index) => {
    if (!point) return [];
    const x = LEFT + ((RIGHT - LEFT) * index) / (points.length - 1);
    const words = `${point[1]} in ${count(periods[index].games, "game")} from ${dateOf(periods[index])}`;
    return [{ x, y: BOTTOM - point[0] * (BOTTOM - TOP), words }];
  });
  const label = `${title} over time: ${places.map(({ words }) => words).join("; ")}`;
  return svg(
    "svg",
    { class: "chart trend", viewBox: `0 0 ${WIDTH} 92`, role: "img", "aria-label": label },
    [BOTTOM, TOP].flatMap((y, end) => [
      svg("line", { class: "axis", x1: LEFT, x2: RIGHT, y1: y, y2: y }),
      svg("text", { class: "end", x: LEFT - 7, y: y + 4 }, ends[end]),
    ]),
    svg("polyline", { class: "worth", points: places.map(({ x, y }) => `${x},${y}`).join(" ") }),
    places.map(({ x, y, words }) => svg("circle", { cx: x, cy: y, r: 3.5 }, svg("title", {}, words))),
    svg("text", { x: LEFT, y: 89 }, dateOf(periods[0])),
    svg("text", { class: "end", x: RIGHT, y: 89 }, dateOf(periods[periods.length - 1])),
  );
}

/** @param {PresetStatistics["mistakes"]} mistakes */
function mistakesCard(mistakes) {
  const lines = mistakes.map(([words, times]) => {
    const bar = createBar("doubtful");
    bar.set(times / mistakes[0][1]);
    return html("div", {}, html("div", "row spread", html("span", {}, words), html("b", {}, times)), bar.element);
  });
  return lines.length > 0 && html("section", "card stack", html("h2", {}, "Commonest slips"), lines);
}

/** @param {PresetStatistics} line */
function presetCards({ tally, assisted, charts, periods, mistakes }) {
  const figures = charts.map((chart) => [
    html("div", "row spread", html("h3", {}, chart.title), html("b", {}, chart.overall)),
    periods.length > 1 && drawing(chart, periods),
  ]);
  const remarks = [
    assisted > 0 && "The figures leave out the games with help.",
    periods.length < 2 && "The charts start at six games without help.",
  ];
  const remark = html("p", "faint slot", remarks.filter(Boolean).join(" "));
  return [html("section", "card stack", html("h2", {}, tally), figures.flat(), remark), mistakesCard(mistakes)];
}

/** @param {Calendar} calendar */
function calendarCard({ games, days }) {
  const cells = days.map(({ date, day, results }) => {
    const told = results.flatMap((result, index) => (result ? [`${games[index]} ${result}`] : []));
    const label = `${date}: ${told.join(", ") || "not played"}`;
    const marks = results.map((result) => html("i", result ?? "", result ? MARKS[result] : "·"));
    const attributes = { class: results.includes("won") && "won", role: "img", "aria-label": label, title: label };
    return html("div", attributes, day, html("span", {}, marks));
  });
  return html(
    "section",
    "card stack",
    html("h2", {}, `Daily levels since ${days[0].date}`),
    html("div", "calendar", [...WEEKDAYS.map((name) => html("b", "faint", name)), ...cells]),
    html("p", "faint", `A mark each for ${games.join(", ")}: ✓ won, × lost, ○ begun.`),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function statistics({ signal }) {
  const [cards, progress] = [html("div", "stack"), html("p", "faint slot")];
  let shown = await get("/statistics", signal);
  const titles = shown.lines.map(({ title }) => html("option", {}, title));
  const choice = html("select", { change: draw }, titles);

  function draw() {
    const line = shown.lines[choice.selectedIndex];
    fill(progress, shown.unrated > 0 && `${count(shown.unrated, "game")} still to review.`);
    const empty = html("p", "card", "Finish a game, and it shows here.");
    fill(cards, line ? presetCards(line) : empty, calendarCard(shown.calendar));
  }

  async function catchUp() {
    while (shown.unrated > 0 && (await rateSome(false, signal))) {
      shown = await get("/statistics", signal);
      draw();
    }
  }

  draw();
  catchUp();
  const heading = html("h1", {}, "Statistics");
  const content = html("div", "stack narrow", heading, titles.length > 0 && field("Game", choice), progress, cards);
  return { title: "Statistics", content };
}
