// The button that copies a link to a level.
import { button, fill, icon } from "../dom.js";
import { alertPlayer } from "../shell.js";

/** @import { GameView } from "#types" */

/** It bears the level's ID if that may be shown unasked, or once it has been pressed. */
export function createShareButton() {
  /** @type {GameView} */
  let shown;
  let isShared = false;
  const element = button("", copy, { class: "quiet faint share", title: "Copy a link to this level" });

  async function copy() {
    const link = `${location.origin}/id/${shown.id}`;
    isShared = true;
    show(shown);
    await navigator.clipboard.writeText(link).then(
      () => alertPlayer(`Copied ${link}`),
      () => alertPlayer(`The link is ${link}`),
    );
  }

  /** @param {GameView} game */
  function show(game) {
    shown = game;
    element.hidden = !game.id;
    fill(element, icon("link"), game.shows_id || isShared ? game.id : "Share");
  }

  return { element, show };
}
