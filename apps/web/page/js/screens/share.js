// Passing a level on as a link, and a save as a file.
import { get, send } from "../api.js";
import { exchangeAll } from "../carried.js";
import { confirmHelp, openDialog } from "../dialog.js";
import { button, fill, html, icon } from "../dom.js";
import { alertPlayer } from "../messages.js";
import { download, fileButton, start } from "../shell.js";

/** @import { GamePath, GameView, LinkReply } from "#types" */

/** What a button says that passes something on. */
export const SHARE = "share" in navigator ? "Share" : "Copy";

/**
 * Call it within the press: Safari lets nothing be copied after a wait, but it takes a text that is still to come.
 * @param {Promise<string>} text
 */
export async function copy(text) {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {});
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/**
 * Opens the system's share sheet, or copies where there is none. Call it within the press.
 * @param {"link" | "result"} noun
 * @param {string | Promise<string>} coming
 */
export async function share(noun, coming) {
  try {
    if (SHARE === "Share") return await navigator.share({ [noun === "link" ? "url" : "text"]: await coming });
    await copy(Promise.resolve(coming));
    const text = await coming;
    alertPlayer(text.length > 100 ? `Copied the ${noun}.` : `Copied ${text}`);
  } catch (error) {
    const text = await coming;
    const hasClosedSheet = /** @type {Error} */ (error).name === "AbortError";
    if (hasClosedSheet) return;
    const field = html("input", { value: text, readonly: true, "aria-label": `The ${noun}` });
    openDialog(`Copy this ${noun}`, field);
    field.select();
  }
}

/** @param {LinkReply} reply */
export const addressOf = ({ fragment }) => new URL(fragment, location.origin + location.pathname).href;

/** @param {LinkReply | Promise<LinkReply>} reply */
export const shareLink = (reply) => share("link", Promise.resolve(reply).then(addressOf));

/** @type {(path: GamePath, withScore: boolean) => Promise<string>} */
const linkTo = (path, withScore) => get(`${path}/link?with_score=${withScore}`).then(addressOf);

/**
 * @param {GamePath} path
 * @param {boolean} withScore
 */
export const shareGame = (path, withScore) => share("link", linkTo(path, withScore));

/**
 * @param {string} result A daily level's.
 * @param {GamePath} path
 */
export function shareResult(result, path) {
  const text = linkTo(path, false).then((link) => `${result} · ${link}`);
  return share("result", text);
}

/**
 * It bears the level's ID if that may be shown unasked, or once it has been pressed.
 * @param {() => GamePath} path
 */
export function createShareButton(path) {
  /** @type {GameView} */
  let shown;
  let isShared = false;
  const element = button("", press, { class: "quiet faint share", title: `${SHARE} a link to this level` });

  async function press() {
    await shareGame(path(), false);
    isShared = true;
    show(shown);
  }

  /** @param {GameView} game */
  function show(game) {
    shown = game;
    element.hidden = !game.can_share;
    element.ariaLabel = ((game.shows_id || isShared) && game.id) || "Share";
    fill(element, icon("link"), html("span", "roomy", element.ariaLabel));
  }

  return { element, show };
}

/**
 * @param {string | null} help The warning, if the export would count as help.
 * @param {() => unknown} act
 */
export function confirmExport(help, act) {
  confirmHelp("Export", { help, other: help && "The file holds the secrets of this unfinished game." }, act);
}

/** @param {string | number} save */
export async function exportSave(save) {
  download(await (await send("POST", `/saves/${save}/export`)).blob(), `fogbound-${save}.json`);
}

export async function fetchAllSaves() {
  await exchangeAll();
  return send("POST", "/export");
}

/** @param {Response} exported Gives a sentence on the saves that it could not take, if there are any. */
export const leftOutOf = (exported) => exported.headers.get("fogbound-warning") ?? undefined;

async function exportAll() {
  const response = await fetchAllSaves();
  download(await response.blob(), "fogbound-saves.json");
  alertPlayer(leftOutOf(response));
}

export const exportAllButton = () => button([icon("down"), "Export all"], exportAll);

/** @param {string} label */
export const importButton = (label) => fileButton(label, ".json", 128, (file) => start("/imports", file));

/** @param {string} trouble */
export function troubleCard(trouble) {
  const way = html("div", "row", exportAllButton());
  return html("div", "card note bad stack", html("b", {}, "Games are not being saved"), html("p", {}, trouble), way);
}
