// Passing a level on as a link.
import { get } from "../api.js";
import { button, fill, html, icon } from "../dom.js";
import { alertPlayer, openDialog } from "../shell.js";

/** @import { GameView, LinkReply } from "#types" */

/** @param {LinkReply} reply */
export async function copyLink({ fragment }) {
  const link = new URL(fragment, location.origin + location.pathname).href;
  try {
    await navigator.clipboard.writeText(link);
    alertPlayer(link.length > 100 ? "Copied the link." : `Copied ${link}`);
  } catch {
    const text = html("input", { value: link, readonly: true, "aria-label": "The link" });
    openDialog("Copy this link", text);
    text.select();
  }
}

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
  const element = button("", copy, { class: "quiet faint share", title: "Copy a link to this level" });

  async function copy() {
    await shareGame(path(), false);
    isShared = true;
    show(shown);
  }

  /** @param {GameView} game */
  function show(game) {
    shown = game;
    // A level that has a preset but no ID is a match's, which is withheld for now.
    element.hidden = !game.id && Boolean(game.preset);
    fill(element, icon("link"), ((game.shows_id || isShared) && game.id) || "Share");
  }

  return { element, show };
}
