// The list of saved games.
import { get, send } from "../api.js";
import { confirmThen } from "../dialog.js";
import { button, count, fill, html, icon } from "../dom.js";
import { announce } from "../messages.js";
import { transport } from "../transport.js";
import { offerToJoin } from "./players.js";
import { safekeepingButton } from "./safekeeping.js";
import { confirmExport, exportAllButton, exportSave, importButton, troubleCard } from "./share.js";

/** @import { Listing, Screen, Titled, Visit } from "#types" */

/**
 * @param {Titled<Listing>} listing
 * @param {(line: HTMLElement) => void} onDelete
 */
function entry({ save, title, name, status, moves, assisted, imported, started, score }, onDelete) {
  const when = new Date(1000 * started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = [name, score ? `won: ${score}` : status, count(moves, "move"), assisted && "assisted", when];
  const isUnfinished = status === "playing";
  const remove = async () => {
    await send("DELETE", `/saves/${save}`).catch((error) => {
      if (!error.isMissing) throw error;
    });
    onDelete(line);
    announce(`Deleted save ${save}.`);
  };
  const offerExport = async () => {
    const shown = isUnfinished ? await get(`/saves/${save}`) : undefined;
    confirmExport(shown?.allows.export ? shown.help_warning : null, () => exportSave(save));
  };
  const offerDelete = () =>
    confirmThen(`Delete save ${save}?`, html("p", {}, "Its score goes too, for good."), "Delete", remove);
  const [verb, href] = isUnfinished ? ["Continue", `#/save/${save}`] : ["Review", `#/save/${save}/review/0`];
  const heading = html(
    "div",
    "row",
    html("a", { href: `#/save/${save}` }, html("b", {}, `${save}. ${title}`)),
    imported && html("span", "tag", "imported"),
  );
  const line = html(
    "li",
    "row",
    html("div", "grow", heading, html("p", "faint", facts.filter(Boolean).join(" · "))),
    html("a", { class: isUnfinished ? "button primary" : "button", href, "aria-label": `${verb} save ${save}` }, verb),
    button(icon("down"), offerExport, { "aria-label": `Export save ${save}`, title: "Export" }),
    button(icon("bin"), offerDelete, { "aria-label": `Delete save ${save}`, title: "Delete" }),
  );
  return line;
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function saves({ signal }) {
  const [warning, list, foot] = [html("div", "slot"), html("ul", "list"), html("div", { tabindex: -1 })];
  const exportButton = exportAllButton();
  const listed = new Set();
  let [offset, hasMore] = [0, false];

  function drawFoot() {
    exportButton.hidden = !hasMore && !list.hasChildNodes();
    fill(
      foot,
      hasMore && button("Show more", showMore),
      exportButton.hidden && "No saves. Every game is saved as you play it.",
    );
  }

  /** @param {HTMLElement} line */
  function onDelete(line) {
    const neighbour = line.nextElementSibling ?? line.previousElementSibling;
    line.remove();
    offset -= 1;
    drawFoot();
    (neighbour?.querySelector("a") ?? foot).focus();
  }

  async function showMore() {
    const from = offset;
    const page = await get(`/saves?offset=${from}`, signal);
    fill(warning, page.trouble && troubleCard(page.trouble));
    [offset, hasMore] = [from + page.saves.length, page.more];
    // A game begun in another window pushes the rows down, so the first may be here already.
    const lines = page.saves.filter(({ save }) => !listed.has(save)).map((listing) => entry(listing, onDelete));
    for (const { save } of page.saves) listed.add(save);
    list.append(...lines);
    drawFoot();
    if (from) lines[0]?.querySelector("a")?.focus();
  }
  const newcomer = history.state?.newcomer;
  await showMore();
  const heading = html(
    "div",
    "row spread",
    html("h1", {}, "Saved games"),
    html("div", "row", exportButton, importButton("Import")),
  );
  const where = `${transport.whereSavesAre()} To move them, use Export all here and Import there.`;
  const place = [html("p", "faint", where), html("div", "row slot", safekeepingButton())];
  return {
    title: "Saved games",
    content: html("div", "card stack narrow", heading, warning, newcomer && offerToJoin(newcomer), place, list, foot),
  };
}
