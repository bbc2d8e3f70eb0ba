// Choosing the rules of a game of Battleship.
import { Refusal } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, capitalised, field, fill, html } from "../dom.js";

/** @import { Announce, AssistantView, PaperRules, RulesOnOffer } from "#types" */

/**
 * A list of what the attacker may be told.
 * @param {RulesOnOffer} offer
 */
export function announcementSelect({ announcements }) {
  return html(
    "select",
    {},
    announcements.map(({ value, label }) => html("option", { value }, label)),
  );
}

/**
 * @param {AssistantView} view
 * @param {(rules: PaperRules) => Promise<unknown>} take It throws a refusal if the rules make no ocean.
 */
export function askRules({ rules, offer }, take) {
  const [rows, cols] = [0, 1].map(() => html("input", { type: "number", min: 1, max: 26, required: true }));
  const fleet = html("input", { required: true, spellcheck: "false" });
  const [touching, announce] = [html("input", { type: "checkbox" }), announcementSelect(offer)];
  const fault = html("p", { class: "bad slot", role: "alert" });

  /** @param {PaperRules} ocean */
  function showOcean(ocean) {
    [rows.valueAsNumber, cols.valueAsNumber] = [ocean.rows, ocean.cols];
    [fleet.value, touching.checked] = [ocean.fleet, ocean.touching];
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const size = { rows: rows.valueAsNumber, cols: cols.valueAsNumber };
    try {
      await take({
        ...size,
        fleet: fleet.value,
        touching: touching.checked,
        announce: /** @type {Announce} */ (announce.value),
      });
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(fault, error.message);
    }
  }

  showOcean(rules);
  announce.value = rules.announce;
  const form = html(
    "form",
    { class: "stack", submit },
    html(
      "div",
      "row tools",
      offer.presets.map(({ label, value }) => button(capitalised(label), () => showOcean(value))),
    ),
    html("div", "settings", field("Rows", rows), field("Columns", cols)),
    field("Fleet, such as 5 4 3 3 2", fleet),
    html("label", "choice", touching, "Ships may touch"),
    field("What you are told", announce),
    fault,
    html("button", "primary", "Use these rules"),
  );
  const dialog = openDialog("The rules of your game", form);
}
