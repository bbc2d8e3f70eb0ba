// Passing a level on as a link, and a save as a file.
import { get, send } from "../api.js";
import { exchangeAll } from "../carried.js";
import { confirmHelp, openDialog } from "../dialog.js";
import { button, fill, html, icon } from "../dom.js";
import { alertPlayer, download } from "../shell.js";

/** @import { GamePath, GameView, LinkReply } from "#types" */

/**
 * @param {string} noun
 * @param {string} text
 */
export async function copy(noun, text) {
  try {
    await navigator.clipboard.writeText(text);
    alertPlayer(text.length > 100 ? `Copied the ${noun}.` : `Copied ${text}`);
  } catch {
    const field = html("input", { value: text, readonly: true, "aria-label": `The ${noun}` });
    openDialog(`Copy this ${noun}`, field);
    field.select();
  }
}

/** @param {LinkReply} reply */
export const copyLink = ({ fragment }) => copy("link", new URL(fragment, location.origin + location.pathname).href);

/** @param {string} result A daily level's. */
export const copyResult = (result) => copy("result", result);

/**
 * @param {GamePath} path
 * @param {boolean} withScore
 */
export async function shareGame(path, withScore) {
  await copyLink(await get(`${path}/link?with_score=${withScore}`));
}

/**
 * It bears the level's ID if that may be shown unasked, or once it has been pressed.
 * @param {() => GamePath} path
 */
export function createShareButton(path) {
  /** @type {GameView} */
  let shown;
  let isShared = false;
  const element = button("", share, { class: "quiet faint share", title: "Copy a link to this level" });

  async function share() {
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

export async function exportAll() {
  await exchangeAll();
  const response = await send("POST", "/export");
  download(await response.blob(), "fogbound-saves.json");
  alertPlayer(response.headers.get("fogbound-warning") ?? undefined);
}

/** @param {string} trouble */
export function troubleCard(trouble) {
  const way = html("div", "row", button([icon("down"), "Export all"], exportAll));
  return html("div", "card note bad stack", html("b", {}, "Games are not being saved"), html("p", {}, trouble), way);
}
