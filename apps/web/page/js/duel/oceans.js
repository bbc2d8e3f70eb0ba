// The two oceans of a duel. One is large, the other is a small picture, and the player can swap them.
import { button, fill, html, svg } from "../dom.js";
import { createFleetStatus, looks } from "../games/battleship-chart.js";
import { placed } from "../games/battleship-ships.js";
import { byCell, createGrid, keyOf } from "../grid.js";

/** @import { Cell, Command, DuelBoard } from "#types" */

/**
 * What to add to the other player's ocean, or with `isOnOwn` to the viewer's.
 * @typedef {{ isOnOwn?: boolean, isLive?: boolean, aimed?: Cell[], played?: Cell | null, better?: Cell | null }} Marks
 */

/**
 * @param {DuelBoard} board
 * @param {boolean} isOwn
 */
function oceanOf(board, isOwn) {
  const { level, extras } = board;
  return isOwn
    ? {
        level,
        view: board.incoming,
        extras: extras && { ...extras, water: [] },
        ships: board.fleet,
        latest: board.latest_incoming,
      }
    : { level, view: board.attacks, extras, ships: board.their_fleet, latest: board.latest_attacks };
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
  /** @type {DuelBoard | undefined} */
  let board;
  /** @type {Marks} */
  let marks = {};
  let isOwnLarge = false;
  const grid = createGrid(
    "The ocean",
    (cell, event) => isOwnLarge || event.type === "contextmenu" || pick(cell),
    refresh,
  );
  const [status, whose] = [createFleetStatus(), html("h2")];
  const small = button("", swap, { class: "small-ocean", "data-repeats": true });

  function swap() {
    isOwnLarge = !isOwnLarge;
    draw();
  }

  function draw() {
    if (!board) return;
    const [large, other] = [oceanOf(board, isOwnLarge), oceanOf(board, !isOwnLarge)];
    const { isLive = false, aimed = [], played, better } = isOwnLarge === Boolean(marks.isOnOwn) ? marks : {};
    const lookOf = looks(large, { secrets: { ships: large.ships }, isLive });
    /** @type {[string, string, Map<string, Cell>][]} */
    const kinds = [
      ["last", "", byCell(large.latest)],
      ["chosen", ", chosen", byCell(aimed)],
      ["played", ", this attack", byCell(played ? [played] : [])],
      ["hinted", ", the better attack", byCell(better ? [better] : [])],
    ];
    const { rows, cols } = board.level;
    grid.draw({ row: 0, col: 0, rows, cols, hasLetters: board.has_letters }, (cell) => {
      const look = lookOf(cell);
      for (const [name, words] of kinds.filter(([, , cells]) => cells.has(keyOf(cell)))) {
        look.classes.push(name);
        look.label += words;
      }
      return look;
    });
    fill(grid.lines, large.ships.map(placed));
    grid.reveal(played ?? undefined);
    status.show(large);
    fill(whose, isOwnLarge ? "Your fleet" : "Their fleet");
    const caption = isOwnLarge ? "Theirs" : `Yours: ${board.own_afloat} afloat`;
    fill(small, picture(other), html("span", {}, caption));
    small.ariaLabel = `${caption}. Show this ocean large`;
  }

  /** @type {Command} */
  const swapCommand = { label: "Swap the oceans", icon: "eye", key: "o", place: "menu", act: swap };

  return {
    stage: html("div", "ocean", grid.element),
    status: html("div", "duel-status", html("div", "grow", whose, status.element), small),
    commands: [grid.zoom, swapCommand],
    press: grid.steer,
    /**
     * @param {DuelBoard} next
     * @param {Marks} nextMarks
     */
    show(next, nextMarks, ownIsLarge = isOwnLarge) {
      const fresh = next.attacks.shots.slice(board?.attacks.shots.length ?? Infinity);
      [board, marks, isOwnLarge] = [next, nextMarks, ownIsLarge];
      draw();
      if (isOwnLarge || marks.played) return;
      for (const [index, shot] of fresh.entries())
        grid.flash(shot, shot.result === "miss" ? "miss" : "burst", 90 * index);
    },
  };
}
