// A field for a whole number. One out of range stays in it, with the reason, until it is put right.
import { fill, html } from "../dom.js";

/**
 * @param {string} label
 * @param {number} max
 * @param {(value: number) => void} take
 */
export function createNumberField(label, max, take) {
  const fault = html("span", { class: "fault bad slot", role: "alert" });
  let shown = "";

  function judge() {
    input.ariaInvalid = String(!input.validity.valid);
    fill(fault, !input.validity.valid && `Give a whole number from 1 to ${max.toLocaleString("en")}.`);
    return input.validity.valid;
  }

  /** @type {HTMLInputElement} */
  const input = html("input", {
    type: "number",
    min: 1,
    max,
    required: true,
    "aria-label": label,
    input: () => input.value && judge(),
    change: () => (judge() ? take(input.valueAsNumber) : fault.scrollIntoView({ block: "nearest" })),
  });
  input.addEventListener("reset", () => {
    shown = "";
  });
  return {
    input,
    fault,
    element: html("label", "field", label, input, fault),
    /**
     * @param {number} value
     * @param {string} owner What it belongs to, if the field serves several things.
     */
    show(value, owner = "") {
      if (owner + value === shown) return;
      [shown, input.value] = [owner + value, String(value)];
      judge();
    },
  };
}
