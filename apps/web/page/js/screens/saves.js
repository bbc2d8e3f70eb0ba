// The list of saved games.
import { get, send } from "../api.js";
import { button, count, html, icon } from "../dom.js";
import { announce, confirmThen, fileButton, start } from "../shell.js";
import { EXPORT_WARNING, exportSave } from "./seat.js";

/** @import { Listing, SavesPage, Screen, Titled, Visit } from "#types" */

/** @param {Titled<Listing>} listing */
function entry({ save, title, name, status, moves, assisted, imported, started, score }) {
  const when = new Date(1000 * started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = [name, score ? `won: ${score}` : status, count(moves, "move"), assisted && "assisted", when];
  const remove = async () => {
    await send("DELETE", `/saves/${save}`).catch((error) => {
      if (!error.isMissing) throw error;
    });
    line.remove();
    announce(`Deleted save ${save}.`);
  };
  const line = html(
    "li",
    "row",
    html(
      "div",
      "grow",
      html(
        "div",
        "row",
        html("a", { href: `/save/${save}` }, html("b", {}, `${save}. ${title}`)),
        imported && html("span", "tag", "imported"),
      ),
      html("p", "faint", facts.filter(Boolean).join(" · ")),
    ),
    html("a", { class: "button", href: `/save/${save}/review/0`, "aria-label": `Replay save ${save}` }, "Replay"),
    button(icon("down"), () => exportSave(save), {
      "aria-label": `Export save ${save}`,
      title: status === "playing" ? EXPORT_WARNING : "Export",
    }),
    button(icon("bin"), () => confirmThen(`Delete save ${save}?`, "Its score goes too, for good.", "Delete", remove), {
      "aria-label": `Delete save ${save}`,
      title: "Delete",
    }),
  );
  return line;
}

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function saves({ signal }) {
  const [list, foot] = [html("ul", "list"), html("div")];
  async function showMore() {
    /** @type {SavesPage} */
    const page = await get(`/saves?offset=${list.children.length}`, signal);
    list.append(...page.saves.map(entry));
    foot.replaceChildren(page.more ? button("Show more", showMore) : "");
    if (!list.hasChildNodes()) foot.append("Nothing yet. Every game is saved as you play it.");
  }
  await showMore();
  const heading = html(
    "div",
    "row spread",
    html("h1", {}, "Saved games"),
    fileButton("Import", ".json", 128, (file) => start("/imports", file)),
  );
  return { title: "Saved games", content: html("div", "card stack narrow", heading, list, foot) };
}
