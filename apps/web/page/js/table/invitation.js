// A host's link, a guest's own, and the name that a player has on the other device.
import { post, Refusal } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, field, fill, html } from "../dom.js";
import { faultLine } from "../form.js";
import { recall, remember } from "../remembered.js";
import { linkCard } from "./link-card.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} table */
export function showInvitation(table) {
  const { invitation } = table.view();
  if (!invitation) return;
  const { link, words, can_invite: canInvite, can_free_seat: canFreeSeat } = invitation;
  /** @param {boolean} isWelcome */
  async function change(isWelcome) {
    table.accept(await post(`${table.path()}/invitation`, isWelcome));
    showInvitation(table);
  }
  const buttons = [
    link && button("Withdraw it", () => change(false)),
    link && canFreeSeat && button("Free the seat", () => change(true)),
    !link && canInvite && button("Make a new link", () => change(true), { class: "primary" }),
    button("Done", () => document.querySelector("dialog")?.close()),
  ];
  openDialog("Invite your friend", html("p", {}, words), link && linkCard(table, link), html("div", "row", buttons));
}

/** @param {Connection} table */
export function showSeatLink(table) {
  const words = "Open this link on your other device. Whoever opens it gets your seat, and sees all that you see.";
  openDialog("Go on with another device", html("p", {}, words), linkCard(table, location.href));
}

/** @param {Connection} table */
export function askName(table) {
  const input = html("input", {
    value: recall("guest-name") === table.view().name ? "" : recall("guest-name"),
    placeholder: table.view().name,
    autofocus: true,
    autocomplete: "nickname",
  });
  const fault = faultLine();
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    try {
      if (input.value.trim()) table.accept(await post(`${table.path()}/name`, input.value));
      remember("guest-name", table.view().name);
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal) || error.isMissing) throw error;
      fill(fault, error.message);
    }
  }
  const { title, outbox, friend } = table.view();
  const isInvited = outbox?.has_friend ?? true;
  const form = html(
    "form",
    { class: "stack", submit },
    field("Your name", input),
    fault,
    html("button", "primary", isInvited ? "Join the game" : "Go on"),
  );
  const dialog = openDialog(isInvited ? `${friend} invites you: ${title}` : "What should your friend call you?", form);
}

/**
 * Opens what a host or a guest needs first, if anything.
 * @param {Connection} table
 */
export function welcome(table) {
  const { invitation, stage, name, can_choose_name: canChooseName } = table.view();
  if (canChooseName && recall("guest-name") !== name) askName(table);
  if (invitation && !invitation.is_taken_up && stage === "moving") showInvitation(table);
}
