// A guest's seat belongs to one device. Their address holds that device's key, and takes the seat to any other.
import { post, Refusal } from "./api.js";
import { field, html } from "./dom.js";
import { recall, remember } from "./remembered.js";
import { navigate } from "./shell.js";
import { pathOf } from "./table/connection.js";

/** @import { Screen } from "#types" */

function ownKey() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16));
  const key = recall("device") ?? digits.join("");
  remember("device", key);
  return key;
}

/**
 * Gives what this device calls the table.
 * @param {string} token
 * @param {string | undefined} holder The key of the device that the address comes from.
 */
export async function takeSeat(token, holder) {
  const key = ownKey();
  if (holder && holder !== key) {
    await post(`${pathOf(`${token}-${holder}`)}/device`, key).catch((error) => {
      // This device may have taken the seat with the same address before.
      if (!(error instanceof Refusal && error.isForbidden)) throw error;
    });
  }
  history.replaceState(history.state, "", `#/save/${token}-${key}`);
  return `${token}-${key}`;
}

/**
 * A host whose address has changed is another site to a browser, which has another key for it. So it asks for the old.
 * @param {string} token
 * @param {string} message
 * @returns {Screen}
 */
export function takenCard(token, message) {
  const input = html("input", { required: true, pattern: ".*-[0-9a-f]{32}.*", autocomplete: "off" });
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    navigate(`#/save/${token}${/-[0-9a-f]{32}/.exec(input.value)}`);
  }
  const label = "Or paste the address at which you played before";
  const form = html("form", { class: "row ending", submit }, field(label, input), html("button", {}, "Go on"));
  const title = "This seat is taken";
  return { title, content: html("div", "card stack narrow", html("h1", {}, title), html("p", {}, message), form) };
}
