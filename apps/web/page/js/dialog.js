// Dialogs, and asking before something that cannot be taken back.
import { put } from "./api.js";
import { button, html, icon } from "./dom.js";
import { keyName } from "./keys.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  // A key that is held down asks many times before the first dialog is there to block it.
  document.querySelector("dialog")?.close();
  const dialog = html("dialog", { class: "card", "aria-label": title });
  // The close event comes a moment late, and keys typed in that moment would be lost.
  const close = () => {
    HTMLDialogElement.prototype.close.call(dialog);
    dialog.remove();
  };
  Object.assign(dialog, { close }).addEventListener("cancel", close);
  const cross = button(icon("close"), close, { class: "quiet", "aria-label": "Close" });
  dialog.append(html("div", "stack", html("div", "row", html("h2", "grow", title), cross), ...content));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {Child | Child[]} detail
 * @param {string} verb
 * @param {() => unknown} act
 */
export function confirmThen(question, detail, verb, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const choices = [button(verb, agree, { class: "primary", title: "Key: Y" }), button("Cancel", () => dialog.close())];
  const dialog = openDialog(question, detail, html("div", "row", choices));
  dialog.addEventListener("keydown", (event) => {
    if (keyName(event) !== "y") return;
    event.preventDefault();
    agree();
  });
}

/**
 * Does something that counts as help, after asking if there is a warning.
 * @param {string} verb
 * @param {{ help: string | null, other?: string | null }} warnings
 * @param {() => unknown} act
 */
export function confirmHelp(verb, { help, other }, act) {
  if (!help && !other) return act();
  const stop = html("input", { type: "checkbox" });
  const detail = [
    other && html("p", {}, other),
    help && html("p", {}, help),
    help && html("label", "choice", stop, "Stop asking me about help"),
  ];
  confirmThen(`${verb}?`, detail, verb, async () => {
    if (stop.checked) await put("/preferences", { asks_before_help: false }).finally(act);
    else act();
  });
}
