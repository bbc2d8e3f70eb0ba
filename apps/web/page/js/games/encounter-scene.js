// The area that the player is in, with its doors, and the report of an engagement.
import { animate, art, button, enable, fill, html, sprite } from "../dom.js";
import { portrait } from "../portrait.js";

/** @import { BoardState, Encounter, Game } from "#types" */

const PAINTED = [
  "dressing room",
  "courtyard",
  "kitchen",
  "living room",
  "study",
  "dungeon",
  "attic",
  "cellar",
  "garden",
  "gallery",
  "tower",
];
/** @type {Encounter.Side[]} */
export const SIDES = ["player", "foreign"];

/**
 * @param {Game<Encounter.Kind>} game
 * @param {Encounter.Side} side
 */
export function nameOf(game, side) {
  return (side === "player" && game.character) || game.level[side].name;
}

/**
 * The two always face each other: the player from the left.
 * @param {Game<Encounter.Kind>} game
 * @param {Encounter.Side} side
 */
export function likeness(game, side) {
  return portrait(
    (side === "player" && game.portrait) || game.level[side].portrait,
    nameOf(game, side),
    side === "player",
  );
}

/**
 * @param {Game<Encounter.Kind>} game
 * @param {Encounter.Engagement} engagement
 * @param {() => void} dismiss
 */
function report(game, engagement, dismiss) {
  const { player, foreign, winner, favours } = engagement;
  /** @param {Encounter.Quality} quality */
  const line = (quality) => {
    const changes = [player, foreign].map(({ before, after }) =>
      html("td", {}, `${before[quality]} → ${after[quality]}`),
    );
    return html("tr", {}, html("th", { class: "words", scope: "row" }, quality), changes);
  };
  const names = html(
    "tr",
    {},
    html("td"),
    SIDES.map((side) => html("th", { scope: "col" }, nameOf(game, side))),
  );
  const card = html(
    "section",
    { class: "card stack", "aria-label": "Engagement" },
    html("h2", winner ? { player: "good", foreign: "bad" }[winner] : "", game.headline),
    favours.length > 0 && html("table", {}, html("thead", {}, names), html("tbody", {}, favours.map(line))),
    button("Go on", dismiss, { class: "primary" }),
  );
  return html("div", "report", card);
}

/** @param {(area: string) => void} walk */
export function createScene(walk) {
  const element = html("div", "scene");
  let drawn = "";

  /**
   * @param {BoardState<Encounter.Kind>} state
   * @param {Encounter.Engagement} [engagement] While there is one, the scene is where it took place.
   */
  function draw(state, engagement) {
    const { game, hint, isLive } = state;
    const name = engagement?.area ?? game.view.player.area;
    const area = game.level.areas.find((area) => area.name === name) ?? game.level.areas[0];
    const hadFocus = element.contains(document.activeElement);
    /** @param {string} to */
    const door = (to) => {
      const isHis = to === game.view.foreign.area;
      const label = `Go to the ${to}${isHis ? `, where ${nameOf(game, "foreign")} is` : ""}`;
      const parts = [
        html("span", "sign", to),
        sprite("door"),
        isHis && html("span", "frame", likeness(game, "foreign")),
      ];
      const made = button(parts, () => walk(to), {
        class: hint === `go ${to}` ? "door hinted" : "door",
        "aria-label": label,
      });
      enable(made, isLive);
      return made;
    };
    const painting = PAINTED.includes(name.toLowerCase()) ? name.toLowerCase().replace(" ", "-") : "hall";
    const present = SIDES.filter((side) => engagement || game.view[side].area === name);
    const figures = present.map((side) => html("div", `figure ${side}`, likeness(game, side)));
    const backdrop = html("img", { class: "backdrop", src: art(`scenes/${painting}.svg`), alt: "" });
    fill(
      element,
      backdrop,
      !engagement && html("div", "doors", area.doors.map(door)),
      html("p", "place", html("b", {}, name), ` favours ${area.favours.join(" and ") || "nothing"}`),
      engagement && report(game, engagement, () => draw(state)),
      figures,
    );
    if (hadFocus) element.querySelector("button")?.focus({ preventScroll: true });
    if (drawn && drawn !== name)
      animate(
        backdrop,
        [
          { opacity: 0.2, scale: 1.08 },
          { opacity: 1, scale: 1 },
        ],
        300,
      );
    drawn = name;
    if (!engagement) return;
    figures.forEach((figure, index) => {
      animate(figure, [{ translate: "0 0" }, { translate: `${index ? -100 : 100}% 0` }, { translate: "0 0" }], 520);
    });
    animate(element.querySelector(".report"), [{ opacity: 0 }, { opacity: 1 }], 200, 380);
  }

  return { element, draw };
}
