// Keeping saves from a browser that may clear them. An installed app is spared, but Safari gives it an empty storage.
import { get, Refusal } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, html, icon } from "../dom.js";
import { alertPlayer, offer } from "../messages.js";
import { recall, remember } from "../remembered.js";
import { start } from "../shell.js";
import { transport } from "../transport.js";
import { copy, exportAllButton, fetchAllSaves, importButton, leftOutOf } from "./share.js";

/** @import { InstallPrompt } from "#types" */

const ANSWERED = "safekeeping-answered";
const ASK_AGAIN_MS = 30 * 24 * 3600 * 1000;
/** Every browser on an iPhone is Safari inside. */
const IS_SAFARI = navigator.vendor.startsWith("Apple");

const isInstalled = () =>
  ("standalone" in navigator && navigator.standalone === true) || matchMedia("(display-mode: standalone)").matches;
const isAtRisk = () => Boolean(transport.mayLoseSaves?.()) && !isInstalled();
const hasAnswered = () => Date.now() - Number(recall(ANSWERED)) < ASK_AGAIN_MS;
const isOfferDue = () => isAtRisk() && !hasAnswered();
const hasOwnStorage = () => Boolean(transport.mayLoseSaves) && IS_SAFARI && isInstalled();
const noteAnswer = () => remember(ANSWERED, String(Date.now()));

/** @type {InstallPrompt | undefined} Chrome hands it over once the site can be installed. */
let installer;
addEventListener("beforeinstallprompt", (event) => {
  installer = /** @type {InstallPrompt} */ (event);
});

async function copySaves() {
  const exported = fetchAllSaves();
  try {
    await copy(exported.then((response) => response.text()));
    alertPlayer(`Your saves are copied. ${leftOutOf(await exported) ?? ""}`);
  } catch {
    alertPlayer("The saves could not be copied. Use Export all, and import that file in the app.");
  }
}

async function pasteSaves() {
  const text = await navigator.clipboard.readText().catch(() => "");
  await start("/imports", new Blob([text])).catch((error) => {
    if (!(error instanceof Refusal) || text.startsWith("{")) throw error;
    alertPlayer("No saves were pasted. Copy them in the browser first.");
  });
}

function waysToInstall() {
  if (!IS_SAFARI) {
    const how = installer ? button("Install", () => installer?.prompt()) : "Look for “Install” in the browser's menu.";
    return html("p", "row spread", "Installing the site as an app makes them safer.", " ", how);
  }
  const steps = [
    button([icon("copy"), "Copy my saves"], copySaves, { class: "primary" }),
    "In the browser's Share menu, choose “Add to Home Screen”, or on a Mac “Add to Dock”.",
    "Open the new app, and choose “Bring my saves”. Play there from then on.",
  ];
  return html(
    "ol",
    "steps",
    steps.map((step) => html("li", {}, step)),
  );
}

function explainKeeping() {
  const risk = IS_SAFARI
    ? "Safari may clear your saves after seven days without a visit. It keeps those of an installed app:"
    : "The browser may clear your saves when the device is short of room.";
  openDialog(
    "Keep your saves",
    html("p", {}, risk),
    waysToInstall(),
    html("p", "row spread", "Or keep a copy in a file.", exportAllButton()),
  );
}

function explainBringing() {
  openDialog(
    "Bring your saves",
    html(
      "p",
      {},
      "This app has its own saves. To bring those in the browser, open the site there, and choose Saves, “Keep them safe” and “Copy my saves”. Then paste them here.",
    ),
    html(
      "div",
      "row tools",
      button([icon("copy"), "Paste my saves"], pasteSaves, { class: "primary" }),
      importButton("Import a file"),
    ),
  );
}

/** What can be done for the saves here, if anything. */
export function safekeepingButton() {
  if (isAtRisk()) return button("Keep them safe", explainKeeping);
  return hasOwnStorage() && button("Bring my saves", explainBringing);
}

/**
 * @param {string} words
 * @param {() => void} onAnswer
 * @param {AbortSignal} signal
 */
function offerOnScreen(words, onAnswer, signal) {
  const action = safekeepingButton();
  if (!action || signal.aborted || document.querySelector(".offer")) return;
  const line = offer(words, action, onAnswer);
  action.addEventListener("click", onAnswer);
  signal.addEventListener("abort", () => line.remove());
}

/**
 * For when the player has something to lose.
 * @param {AbortSignal} signal
 */
export function offerToKeep(signal) {
  if (isOfferDue()) offerOnScreen("This browser may clear your saves.", noteAnswer, signal);
}

/** @param {AbortSignal} signal */
export async function offerAtHome(signal) {
  if (!isOfferDue() && !hasOwnStorage()) return;
  const { saves } = await get("/saves?offset=0", signal);
  if (saves.some(({ moves }) => moves > 0)) offerToKeep(signal);
  else if (hasOwnStorage()) offerOnScreen("Have you played in the browser?", () => {}, signal);
}
