// Turns that travel as links, at a table that two devices play apart.
import { post } from "../api.js";
import { openDialog } from "../dialog.js";
import { field, fill, html } from "../dom.js";
import { faultLine, submitting } from "../form.js";
import { recall, remember } from "../remembered.js";
import { addressOf, share } from "../screens/share.js";
import { navigate } from "../shell.js";
import { transport } from "../transport.js";
import { linkCard } from "./link-card.js";

/** @import { Command } from "#types" */
/** @import { PlayState } from "./play-state.js" */

const NAMES_THIS_COMPUTER = "It names this computer, so your friend must paste it, and not open it.";

/**
 * Whether the player has to carry the turns.
 * @param {PlayState} state
 */
const goesByLinks = ({ table, line }) =>
  Boolean(table.view().outbox) && (!transport.followRelay || line.isConnected === false);

/**
 * The link that the game waits for, unless a relay carries it.
 * @param {PlayState} state
 */
export function dueLink(state) {
  const link = state.table.view().outbox?.link;
  return link?.is_due && (link.is_invitation || goesByLinks(state)) ? link : undefined;
}

/** @param {PlayState} state */
const hasSent = (state) => recall("sent", "tab") === dueLink(state)?.fragment;

/** @param {PlayState} state */
function noteSent(state) {
  remember("sent", dueLink(state)?.fragment ?? "", "tab");
  state.redraw();
}

/**
 * What the player has to do, where that is not what the table says.
 * @param {PlayState} state
 */
export function errand(state) {
  const [link, { friend, stage }] = [dueLink(state), state.table.view()];
  if (!link || stage === "over") return undefined;
  if (link.is_invitation) return hasSent(state) ? "Waiting for your friend" : "Invite your friend";
  return hasSent(state) ? `Waiting for ${friend}'s link` : `${link.label} to ${friend}`;
}

/** @param {PlayState} state */
export const sendingAdvice = (state) => (hasSent(state) ? undefined : dueLink(state)?.words);

/** @param {PlayState} state */
function pasteForm({ table }) {
  const input = html("input", { required: true, autocapitalize: "none", spellcheck: "false", autocomplete: "off" });
  const fault = faultLine();
  const submit = submitting(fault, async () => {
    if (!/#\/(turn|invite)\//.test(input.value)) return fill(fault, "That is not the link of a turn. Copy all of it.");
    const next = await post("/saves", { link: input.value });
    if (next.save !== table.view().save) return navigate(`#/save/${next.save}`, next.notice);
    if (next.moves === table.view().moves) return fill(fault, next.notice ?? "This is the invitation to this game.");
    document.querySelector("dialog")?.close();
    table.accept(next);
  });
  const row = html("div", "row ending", field("A link from your friend", input), html("button", {}, "Open"));
  return html("form", { class: "stack", submit }, row, fault);
}

/** @param {PlayState} state */
export function showLinks(state) {
  const link = state.table.view().outbox?.link;
  if (!link) return;
  openDialog(
    link.label,
    html("p", {}, link.words, transport.isServer && ` ${NAMES_THIS_COMPUTER}`),
    linkCard(state.table, addressOf(link), () => noteSent(state)),
    pasteForm(state),
  ).classList.add("links");
}

/**
 * @param {PlayState} state
 * @returns {Command[]}
 */
export function linkCommands(state) {
  const { view } = state.table;
  async function send() {
    const link = dueLink(state);
    if (link?.is_invitation) return showLinks(state);
    if (link) await share("link", addressOf(link));
    noteSent(state);
  }
  return [
    {
      label: "Send the link",
      icon: "link",
      key: "s",
      place: "main",
      isPrimary: true,
      isShown: () => Boolean(dueLink(state)),
      // A share sheet stays open for long, and what arrives meanwhile must not wait for it.
      act: () => void send(),
    },
    {
      label: "Paste a link",
      icon: "down",
      key: "p",
      place: "main",
      isShown: () => goesByLinks(state) && view().stage !== "moving" && view().can_set_aside,
      act: () => openDialog("Paste a link", pasteForm(state)).querySelector("input")?.focus(),
    },
    {
      label: "QR code and link",
      icon: "link",
      key: "i",
      place: "bar",
      isShown: () => Boolean(view().outbox?.link),
      act: () => showLinks(state),
    },
  ];
}
