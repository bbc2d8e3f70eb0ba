// Passing a level on as a link.
import { get } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, fill, html, icon } from "../dom.js";
import { alertPlayer } from "../shell.js";

/** @import { GameView, LinkReply } from "#types" */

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
 * @param {string} path The address of a save's game in the API.
 * @param {boolean} withScore
 */
export async function shareGame(path, withScore) {
  await copyLink(await get(`${path}/link?with_score=${withScore}`));
}

/**
 * It bears the level's ID if that may be shown unasked, or once it has been pressed.
 * @param {() => string} path The address of a save's game in the API.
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
    // A level that has a preset but no ID is a match's, which is withheld for now.
    element.hidden = !game.id && Boolean(game.preset);
    element.ariaLabel = ((game.shows_id || isShared) && game.id) || "Share";
    fill(element, icon("link"), html("span", "roomy", element.ariaLabel));
  }

  return { element, show };
}
