// The parts that forms share.
import { Refusal } from "./api.js";
import { fill, html } from "./dom.js";

/** The line of a form that says what is wrong. */
export const faultLine = () => html("p", { class: "bad slot", role: "alert" });

/**
 * Gives a listener for `submit` that runs `send`, and shows a refusal in `fault`.
 * @param {HTMLElement} fault
 * @param {() => Promise<unknown>} send
 */
export function submitting(fault, send) {
  /** @param {SubmitEvent} event */
  return async (event) => {
    event.preventDefault();
    try {
      await send();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(fault, error.message);
    }
  };
}

/**
 * @param {{ value: string | number, label: string | number }[]} choices
 * @param {Parameters<typeof html>[1]} attributes
 */
export function select(choices, attributes = {}) {
  const options = choices.map(({ value, label }) => html("option", { value }, label));
  return html("select", attributes, options);
}
