// What surrounds every screen: messages, dialogs, files, keys and going from one screen to another.
import { post } from "./api.js";
import { button, fill, html, icon } from "./dom.js";

/** @import { Restored, Table } from "#types" */

const ALERT_MS = 6000;
let alertTimer = 0;

/** @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Shows a message for a while, or with none clears it.
 * @param {string} [message]
 */
export function alertPlayer(message) {
  clearTimeout(alertTimer);
  fill(part("#alert"), message && html("p", {}, message));
  if (message) alertTimer = setTimeout(alertPlayer, ALERT_MS + 30 * message.length);
}

/**
 * Tells a screen reader what has happened.
 * @param {string} news
 */
export function announce(news) {
  fill(part("#news"), html("p", {}, news));
}

/**
 * Draws the screen of the present address afresh.
 * @param {string | null} [notice] What to tell the player then.
 */
export function showAgain(notice) {
  history.replaceState({ notice }, "");
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * @param {string} path Such as `#/saves`.
 * @param {string | null} [notice] What to tell the player on arrival.
 */
export function navigate(path, notice) {
  history.pushState(null, "", path);
  showAgain(notice);
}

let isStarting = false;

/**
 * Starts or imports something, and goes there.
 * @param {string} path
 * @param {Blob | object} body
 */
export async function start(path, body) {
  // While the site's engine loads, an impatient second press must not start a second game.
  if (isStarting) return;
  isStarting = true;
  part("main").ariaBusy = "true";
  try {
    /** @type {Table | Restored} */
    const answer = await post(path, body);
    part("main").ariaBusy = "false";
    navigate("save" in answer ? `#/save/${answer.save}` : "#/saves", answer.notice);
  } catch (error) {
    part("main").ariaBusy = "false";
    throw error;
  } finally {
    isStarting = false;
  }
}

/**
 * @param {string} title
 * @param {(HTMLElement | HTMLElement[])[]} content
 */
export function openDialog(title, ...content) {
  // A key that is held down asks many times before the first dialog is there to block it.
  document.querySelector("dialog")?.remove();
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { class: "card", "aria-label": title, close: () => dialog.remove() });
  const close = button(icon("close"), () => dialog.close(), { class: "quiet", "aria-label": "Close" });
  dialog.append(html("div", "stack", html("div", "row spread", html("h2", {}, title), close), ...content));
  part("main").append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} detail
 * @param {string} verb
 * @param {() => unknown} act
 */
export function confirmThen(question, detail, verb, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const choices = [button(verb, agree, { class: "primary" }), button("Cancel", () => dialog.close())];
  const dialog = openDialog(question, html("p", {}, detail), html("div", "row", choices));
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {string} accept
 * @param {number} maxMebibytes Checked here too, as a server that refuses mid-upload cannot say why.
 * @param {(file: File) => unknown} take
 */
export function fileButton(label, accept, maxMebibytes, take, refuse = alertPlayer) {
  const change = () => {
    const file = input.files?.[0];
    input.value = "";
    if (file && file.size > maxMebibytes << 20) refuse(`That file is over the limit of ${maxMebibytes} MiB.`);
    else if (file) take(file);
  };
  const input = html("input", { type: "file", accept, hidden: true, change });
  return html(
    "span",
    {},
    button([icon("up"), label], () => input.click()),
    input,
  );
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = html("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {Record<string, string>} */
const VI_KEYS = { h: "ArrowLeft", j: "ArrowDown", k: "ArrowUp", l: "ArrowRight" };

/**
 * Passes on the keys that no dialog or field has a use for, with `hjkl` as arrows.
 * @param {AbortSignal} signal
 * @param {(key: string) => unknown} press Tells whether it used the key.
 */
export function onKeys(signal, press) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isTaken =
      target.closest("input:not([type=range]), select") ||
      (target.matches("input, .log") && /^Arrow|Home|End/.test(event.key));
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTaken) return;
    if (!document.querySelector("dialog") && press(VI_KEYS[event.key] ?? event.key)) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal });
}
