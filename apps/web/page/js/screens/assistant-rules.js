// Choosing the rules of a game of Battleship.
import { openDialog } from "../dialog.js";
import { button, capitalised, field, html } from "../dom.js";
import { faultLine, select, submitting } from "../form.js";

/** @import { Announce, AssistantView, PaperRules, RulesOnOffer } from "#types" */

/**
 * @param {PaperRules} first
 * @param {RulesOnOffer} offer
 */
export function createRulesForm(first, offer, onChange = () => {}) {
  const [rows, cols] = [0, 1].map(() =>
    html("input", { type: "number", min: 1, max: 26, required: true, input: onChange }),
  );
  const fleet = html("input", { required: true, spellcheck: "false", input: onChange });
  const [touching, announce] = [html("input", { type: "checkbox" }), select(offer.announcements)];

  /** @param {PaperRules} ocean */
  function showOcean(ocean) {
    [rows.valueAsNumber, cols.valueAsNumber] = [ocean.rows, ocean.cols];
    [fleet.value, touching.checked] = [ocean.fleet, ocean.touching];
  }

  /** @param {PaperRules} rules */
  function show(rules) {
    showOcean(rules);
    announce.value = rules.announce;
  }
  show(first);

  const presets = offer.presets.map(({ label, value }) =>
    button(capitalised(label), () => {
      showOcean(value);
      onChange();
    }),
  );
  return {
    /** @param {PaperRules} rules */
    take(rules) {
      show(rules);
      onChange();
    },
    fields: [
      html("div", "row tools", presets),
      html("div", "settings", field("Rows", rows), field("Columns", cols)),
      field("Fleet, such as 5 4 3 3 2", fleet),
      html("label", "choice", touching, "Ships may touch"),
      field("What you are told", announce),
    ],
    /** @returns {PaperRules} */
    rules: () => ({
      rows: rows.valueAsNumber,
      cols: cols.valueAsNumber,
      fleet: fleet.value,
      touching: touching.checked,
      announce: /** @type {Announce} */ (announce.value),
    }),
  };
}

/**
 * @param {AssistantView} view
 * @param {(rules: PaperRules) => Promise<unknown>} take It throws a refusal if the rules make no ocean.
 */
export function askRules({ rules, offer }, take) {
  const [form, fault] = [createRulesForm(rules, offer), faultLine()];

  const submit = submitting(fault, async () => {
    await take(form.rules());
    dialog.close();
  });

  const use = html("button", "primary", "Use these rules");
  const dialog = openDialog(
    "The rules of your game",
    html("form", { class: "stack", submit }, form.fields, html("div", "stack foot", fault, use)),
  );
}
