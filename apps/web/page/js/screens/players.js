// Changing to another player, and joining two.
import { put } from "../api.js";
import { confirmThen } from "../dialog.js";
import { button, html } from "../dom.js";
import { showAgain } from "../shell.js";

/** @import { Player, Profile } from "#types" */

/** @param {Player} other */
async function join(other) {
  const { name } = await put("/profile", { player: other.id, keep_games: true });
  showAgain(`All those games are now ${name}'s.`);
}

/** @param {Player} other */
async function playAs(other) {
  await put("/profile", { player: other.id, keep_games: false });
  showAgain();
}

/** @param {Profile} profile */
export function otherPlayers({ others, can_keep_games: hasGames }) {
  /** @param {Player} other */
  function line(other) {
    const ask = () => confirmThen("Join two players?", html("p", {}, other.join_question), "Join", () => join(other));
    return html(
      "li",
      "row",
      html("span", "grow", other.label),
      button("Play as", () => playAs(other), { "aria-label": `Play as ${other.label}` }),
      hasGames && button("Join", ask, { "aria-label": `Join ${other.label}` }),
    );
  }
  const summary = html("summary", {}, `Other players here: ${others.length}`);
  return others.length > 0 && html("details", {}, summary, html("ul", "list", others.map(line)));
}

/** @param {Player} newcomer */
export function offerToJoin(newcomer) {
  const offer = html(
    "div",
    "card note stack",
    html("b", {}, "The file has a new player"),
    html("p", {}, newcomer.join_question),
  );
  const answers = [button("Yes, that is me", () => join(newcomer)), button("No, someone else", () => offer.remove())];
  offer.append(html("div", "row", answers));
  return offer;
}
