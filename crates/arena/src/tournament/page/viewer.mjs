// Steps through a tournament's games, which lie in the page as sketches in plain text.

/**
 * @typedef {{ told: string, changes: Record<string, string>[] }} Step
 * @typedef {{ names: string[], number: number, results: string[], record: string, film: { steps: Step[] } }} Game
 */

/** @param {string} id */
const find = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Game[]} */
const games = JSON.parse(find("games").textContent);
const signNames = new Map([...document.querySelectorAll("i")].map(({ dataset }) => [dataset.sign, dataset.name]));
const GRID_ROW = /^\S( \S)*$/;

/** @param {Game} game */
const groupOf = (game) => game.names.join(" and ");

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Each board's lines, after the step of that number.
 * @param {Game} game
 * @param {number} number
 * @returns {string[][]}
 */
function sketches(game, number) {
  const steps = game.film.steps.slice(0, number + 1);
  return game.names.map((_, board) => Object.assign([], ...steps.map((step) => step.changes[board])));
}

/**
 * @param {string[]} lines
 * @param {string[]} before
 */
function board(lines, before) {
  const grid = element("div");
  grid.className = "grid";
  grid.ariaHidden = "true";
  for (const [row, line] of lines.filter((line) => GRID_ROW.test(line)).entries()) {
    const signs = line.split(" ");
    grid.style.setProperty("--columns", `${signs.length}`);
    for (const [column, sign] of signs.entries()) {
      const square = element("span", signNames.has(sign) || sign === "." ? "" : sign);
      square.className = before[row][2 * column] === sign ? "square" : "square changed";
      square.dataset.name = signNames.get(sign) ?? "";
      grid.append(square);
    }
  }
  return [grid, ...lines.filter((line) => !GRID_ROW.test(line)).map((line) => element("p", line))];
}

function showStep() {
  const game = games[Number(find("game").value)];
  const number = find("step").valueAsNumber;
  const before = sketches(game, Math.max(number - 1, 0));
  const figures = sketches(game, number).map((lines, side) => {
    const title = game.names.length > 1 ? `The fleet of ${game.names[side]}` : game.names[side];
    return element("figure", element("figcaption", title), ...board(lines, before[side]));
  });
  find("boards").replaceChildren(...figures);
  const last = game.film.steps.length - 1;
  const ending = number === last ? game.names.map((name, side) => `${name} ${game.results[side]}.`) : [];
  const told = number === 0 ? "The start." : `${number} of ${last}. ${game.film.steps[number].told}`;
  find("told").replaceChildren(told, ...ending.map((sentence) => element("b", sentence)));
}

function showGame() {
  const game = games[Number(find("game").value)];
  find("step").max = `${game.film.steps.length - 1}`;
  find("step").value = "0";
  find("record").textContent = `Its record is ${game.record}`;
  showStep();
}

function showGroup() {
  const own = [...games.entries()].filter(([, game]) => groupOf(game) === find("group").value);
  const options = own.map(
    ([place, game]) => new Option(`${game.number}: ${game.results[0]} (${game.names[0]})`, `${place}`),
  );
  find("game").replaceChildren(...options);
  showGame();
}

/** @param {number} steps */
function move(steps) {
  find("step").valueAsNumber += steps;
  showStep();
}

find("group").append(...[...new Set(games.map(groupOf))].map((group) => new Option(group, group)));
find("group").onchange = showGroup;
find("game").onchange = showGame;
find("step").oninput = showStep;
find("back").onclick = () => move(-1);
find("forward").onclick = () => move(1);
showGroup();
