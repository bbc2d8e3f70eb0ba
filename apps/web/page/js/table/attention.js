// Calling a player back from another tab.
import { alertPlayer } from "../messages.js";
import { recall, remember } from "../remembered.js";

/** @import { Command, Table } from "#types" */

const MARK = "● ";
const canNotify = () => "Notification" in globalThis && isSecureContext;
const isWanted = () => canNotify() && Notification.permission === "granted" && recall("notify") === "on";

async function toggle() {
  if (isWanted()) return remember("notify", "off");
  remember("notify", "on");
  const isGranted = (await Notification.requestPermission()) === "granted";
  alertPlayer(
    isGranted
      ? "You get a notification when it is your turn, while this tab is open in the background."
      : "This browser does not allow notifications here. The tab's title shows your turn.",
  );
}

/**
 * @param {() => boolean} hearsOfMoves
 * @returns {Command}
 */
export function notifyCommand(hearsOfMoves) {
  const isShown = () => canNotify() && hearsOfMoves();
  return {
    label: "Notify me of my turn",
    icon: "flag",
    place: "menu",
    isShown,
    isPressed: isWanted,
    act: () => void toggle(),
  };
}

/** @param {Table} view */
async function notify({ save, heading, news }) {
  const options = { body: news.at(-1), tag: `fogbound ${save}`, data: location.href };
  // On a phone, only a service worker can show one.
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.active) return registration.showNotification(String(heading), options);
  new Notification(String(heading), options).addEventListener("click", () => focus());
}

/**
 * @param {Table} view
 * @param {Table} before
 */
export function callPlayer(view, before) {
  const isCalled = document.hidden && view.stage !== "waiting" && view.moves > before.moves;
  const isMarked = document.hidden && (isCalled || document.title.startsWith(MARK));
  document.title = `${isMarked ? MARK : ""}${view.heading} · Fogbound`;
  if (isCalled && isWanted()) notify(view).catch(() => {});
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = document.title.replace(MARK, "");
});
