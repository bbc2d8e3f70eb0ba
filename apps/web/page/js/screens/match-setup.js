// Choosing a match's ocean, rounds, turns and players.
import { get } from "../api.js";
import { button, capitalised, enable, field, fill, html, icon } from "../dom.js";
import { select } from "../form.js";
import { start } from "../shell.js";

/** @import { Screen, Visit } from "#types" */

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function matchSetup({ signal }) {
  const [offer, home] = await Promise.all([get("/matches", signal), get("/home", signal)]);
  const summary = html("p", "faint", offer.presets[0].summary);
  /** @type {HTMLSelectElement} */
  const ocean = html(
    "select",
    { change: () => fill(summary, offer.presets[ocean.selectedIndex].summary) },
    offer.presets.map(({ name }) => html("option", { value: name }, capitalised(name))),
  );
  const rounds = select(offer.rounds.map((value) => ({ value, label: value })));
  const turns = select(offer.turns);
  const list = html("ol", "list");
  const inputs = () => [...list.querySelectorAll("input")];

  /**
   * @param {string} name
   * @param {boolean} isComputer
   */
  function addSeat(name, isComputer) {
    const input = html("input", {
      class: "grow",
      value: name,
      required: true,
      "data-computer": isComputer,
      "aria-label": isComputer ? "The computer's name" : "A person's name",
    });
    const leave = () => {
      line.remove();
      countSeats();
      additions[0].focus();
    };
    const line = html(
      "li",
      "row",
      input,
      html("span", "tag", isComputer ? "computer" : "person"),
      button(icon("close"), leave, { class: "quiet", "aria-label": "Remove this player" }),
    );
    list.append(line);
    countSeats();
    return input;
  }

  function countSeats() {
    for (const addition of additions) enable(addition, inputs().length < offer.max_seats);
  }

  function freeComputerName() {
    const names = Array.from({ length: offer.max_seats + 1 }, (_, index) =>
      index ? `Computer ${index + 1}` : "Computer",
    );
    return names.find((name) => inputs().every((input) => input.value !== name)) ?? "";
  }

  const additions = [
    button([icon("plus"), "Add a person"], () => addSeat("", false).focus()),
    button([icon("plus"), "Add the computer"], () => addSeat(freeComputerName(), true)),
  ];
  addSeat(home.profile.name, false);
  addSeat(freeComputerName(), true);

  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const seats = inputs().map((input) => ({ name: input.value, computer: "computer" in input.dataset }));
    start("/matches", {
      preset: ocean.value,
      rounds: Number(rounds.value),
      turns: offer.turns[turns.selectedIndex].value,
      seats,
    });
  };
  const content = html(
    "form",
    { class: "card stack narrow", submit },
    html("h1", {}, "A Battleship match"),
    html("p", "faint", "Players take turns, each on a fleet of their own. The fewest attacks over all rounds wins."),
    field("Ocean", ocean),
    summary,
    field("Rounds", rounds),
    field("Turns", turns),
    html("h2", {}, "Players, in the order of their turns"),
    list,
    html("div", "row", additions),
    html("button", "primary", "Start the match"),
  );
  return { title: "A match", content };
}
