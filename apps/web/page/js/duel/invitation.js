// The host's link and QR code, and the guest's name.
import { Refusal } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, field, fill, html, icon } from "../dom.js";
import { recall, remember } from "../remembered.js";
import { copy } from "../screens/share.js";
import { transport } from "../transport.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} duel */
export function showInvitation(duel) {
  const { invitation, moves } = duel.view();
  if (!invitation) return;
  const { link, words, can_invite: canInvite } = invitation;
  /** @param {"POST" | "DELETE"} method */
  const change = (method) => duel.changeInvitation(method).then(() => showInvitation(duel));
  // A browser would show the picture of an earlier link again, if its address were the same.
  const code = transport.addressOf?.(`${duel.path()}/qr?at=${Date.now()}`);
  const buttons = link
    ? [
        button([icon("copy"), "Copy the link"], () => copy("link", link), { class: "primary" }),
        button("Withdraw it", () => change("DELETE")),
      ]
    : [canInvite && button("Make a new link", () => change("POST"), { class: "primary" })];
  openDialog(
    "Invite your friend",
    html("p", {}, words),
    link && html("img", { class: "qr-code", src: code, alt: "The link as a QR code" }),
    link && html("input", { value: link, readonly: true, "aria-label": "The link" }),
    html(
      "div",
      "row",
      buttons,
      button(moves ? "Close" : "Place my fleet", () => document.querySelector("dialog")?.close()),
    ),
  );
}

/** @param {Connection} duel */
export function askName(duel) {
  const input = html("input", {
    value: recall("guest-name"),
    placeholder: duel.view().name,
    autofocus: true,
    autocomplete: "nickname",
  });
  const fault = html("p", { class: "bad slot", role: "alert" });
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    try {
      if (input.value.trim()) await duel.order({ order: "name", name: input.value });
      remember("guest-name", duel.view().name);
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal) || error.isMissing) throw error;
      fill(fault, error.message);
    }
  }
  const form = html(
    "form",
    { class: "stack", submit },
    field("Your name", input),
    fault,
    html("button", "primary", "Join the duel"),
  );
  const dialog = openDialog(`${duel.view().board?.opponent_name} invites you to Battleship`, form);
}

/**
 * Opens what a host or a guest needs first, if anything.
 * @param {Connection} duel
 */
export function welcome(duel) {
  const { invitation, stage, name, can_choose_name: canChooseName } = duel.view();
  if (canChooseName && recall("guest-name") !== name) askName(duel);
  if (invitation && !invitation.is_taken_up && stage === "placing") showInvitation(duel);
}
