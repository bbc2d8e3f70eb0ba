// The two oceans of a duel. One is large, the other is a small picture, and the player can swap them.
import { button, fill, html, svg } from "../dom.js";
import { shake } from "../effects.js";
import { feel } from "../feel.js";
import { byCell, cellOf, createGrid, keyOf, pointers } from "../grid.js";
import { announce, telling } from "../messages.js";
import { createFleetStatus, looks } from "./battleship-chart.js";
import { createEffects, STAGGER_MS } from "./battleship-effects.js";
import { placed, squaresOf } from "./battleship-ships.js";
import { damageTo, summary } from "./battleship-words.js";

/** @import { BoardState, Cell, Command, Duel } from "#types" */

/**
 * @param {BoardState<Duel.Kind>} state
 * @param {boolean} isOwn
 */
function oceanOf({ game: { level, view, extras }, secrets }, isOwn) {
  const { theirs, incoming, latest } = extras;
  if (isOwn)
    return { level, view: incoming, extras: theirs && { ...theirs, water: [] }, ships: view.fleet, latest: latest[1] };
  return { level, view, extras: theirs, ships: secrets?.ships ?? [], latest: latest[0] };
}

/** @param {ReturnType<typeof oceanOf>} ocean */
function picture({ level: { rows, cols }, view, ships, latest }) {
  const across = Array.from({ length: rows }, (_, row) => `M0 ${row}H${cols}`);
  const down = Array.from({ length: cols }, (_, col) => `M${col} 0V${rows}`);
  const recent = byCell(latest);
  const pegs = view.shots.map(({ row, col, result }) =>
    svg("circle", {
      class: `peg ${result}${recent.has(keyOf({ row, col })) ? " latest" : ""}`,
      cx: col + 0.5,
      cy: row + 0.5,
      r: result === "miss" ? 0.2 : 0.36,
    }),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": true },
    svg("rect", { class: "water", width: cols, height: rows, rx: 0.25 }),
    svg("path", { class: "rules", d: [...across, ...down].join("") }),
    ships.map(placed),
    pegs,
  );
}

/**
 * @param {(cell: Cell) => void} pick Gets the squares of the other player's ocean.
 * @param {() => void} refresh
 */
export function createOceans(pick, refresh) {
  /** @type {BoardState<Duel.Kind> | undefined} */
  let state;
  /** @type {Cell[]} */
  let aimed = [];
  let isOwnLarge = false;
  const grid = createGrid("The ocean", { pick: (cell) => isOwnLarge || pick(cell), onResize: refresh });
  const { banner, land } = createEffects(grid);
  /** @type {Duel.Shot[]} The other player's attacks that came with the last move. */
  let taken = [];
  const [status, whose] = [createFleetStatus(), html("h2")];
  const small = button("", swap, { class: "small-ocean", "data-repeats": true });

  function swap() {
    isOwnLarge = !isOwnLarge;
    draw();
    announce(isOwnLarge ? "The board shows your ocean." : "The board shows their ocean.");
  }

  function draw() {
    if (!state) return;
    const { game, isLive, played, hint } = state;
    const [large, other] = [oceanOf(state, isOwnLarge), oceanOf(state, !isOwnLarge)];
    const lookOf = looks(large, { secrets: { ships: large.ships }, isLive: isLive && !isOwnLarge });
    const [latest, chosen] = [byCell(large.latest), byCell([...aimed, ...game.view.pending])];
    const isInPlay = !state.secrets;
    const pointed = pointers(state, cellOf);
    grid.draw({ rows: game.level.rows, cols: game.level.cols, hasLetters: game.has_letters }, (cell) => {
      const look = lookOf(cell);
      if (latest.has(keyOf(cell))) look.classes.push("last");
      if (isOwnLarge) return look;
      if (chosen.has(keyOf(cell))) {
        look.classes.push(aimed.length > 0 || isInPlay ? "chosen aimed" : "chosen");
        look.label += ", chosen";
      }
      return pointed(look, cell);
    });
    fill(grid.lines, large.ships.map(placed));
    for (const action of [played, hint]) if (action && action !== "resign") grid.reveal(cellOf(action));
    status.show(large);
    grid.rename(isOwnLarge ? "Your ocean" : "Their ocean");
    fill(whose, isOwnLarge ? "Your fleet" : "Their fleet");
    const caption = isOwnLarge ? "Theirs" : `Yours: ${game.extras.own_afloat} afloat`;
    fill(small, picture(other), html("span", {}, caption));
    small.ariaLabel = `${caption}. Show this ocean large`;
  }

  /** @param {Duel.Ship[]} [ships] */
  const damage = (ships = []) => ships.map((ship) => damageTo(ship, state?.game.extras.incoming.shots ?? [])).join(" ");

  function aftermath() {
    const struck = byCell(taken);
    return damage(state?.game.view.fleet.filter((ship) => squaresOf(ship).some((square) => struck.has(keyOf(square)))));
  }

  const tellDamage = telling("d", "Say how your fleet stands", () => damage(state?.game.view.fleet));
  /** @type {Command} */
  const swapCommand = { label: "Swap the oceans", icon: "eye", key: "o", place: "menu", act: swap };

  return {
    stage: html("div", "ocean", grid.element, banner),
    status: html("div", "duel-status", html("div", "grow", whose, status.element), small),
    commands: [grid.zoom, swapCommand, grid.tellAround, tellDamage],
    summary: () => (state ? summary(oceanOf(state, false), state.game.has_letters) : ""),
    aftermath,
    press: grid.steer,
    /**
     * @param {BoardState<Duel.Kind>} next
     * @param {Cell[]} salvo
     */
    show(next, salvo) {
      const fresh = next.isNew ? next.game.view.shots.slice(state?.game.view.shots.length ?? Infinity) : [];
      taken = next.isNew ? next.game.extras.incoming.shots.slice(state?.game.extras.incoming.shots.length ?? 0) : [];
      // The summary speaks of the player's own fleet.
      if (next.isSummary !== state?.isSummary) isOwnLarge = Boolean(next.isSummary);
      if (next.played || next.isRetry) isOwnLarge = false;
      [state, aimed] = [next, salvo];
      draw();
      if (!isOwnLarge) land(fresh);
      if (taken.every(({ result }) => result === "miss")) return;
      feel("hurt", STAGGER_MS * fresh.length);
      shake(isOwnLarge ? grid.element : small, 4);
    },
  };
}
