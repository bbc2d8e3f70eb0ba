// The list of saved games.
import { get, send } from "../api.js";
import { button, count, html, icon } from "../dom.js";
import { announce, confirmThen, download, fileButton, showAgain, start } from "../shell.js";
import { transport } from "../transport.js";
import { EXPORT_WARNING, exportSave } from "./seat.js";

/** @import { Home, Listing, SavesPage, Screen, Titled, Visit } from "#types" */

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
        html("a", { href: `#/save/${save}` }, html("b", {}, `${save}. ${title}`)),
        imported && html("span", "tag", "imported"),
      ),
      html("p", "faint", facts.filter(Boolean).join(" · ")),
    ),
    html("a", { class: "button", href: `#/save/${save}/review/0`, "aria-label": `Replay save ${save}` }, "Replay"),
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

async function exportAll() {
  const response = await send("POST", "/export");
  download(await response.blob(), "fogbound-saves.json");
  showAgain(response.headers.get("fogbound-warning"));
}

async function offerExportAll() {
  /** @type {Home} */
  const { unfinished } = await get("/home");
  if (!unfinished) return exportAll();
  const detail = "The file holds the secrets of your unfinished games, so those will count as assisted.";
  confirmThen("Export all saves?", detail, "Export", exportAll);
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
    html(
      "div",
      "row",
      list.hasChildNodes() && button([icon("down"), "Export all"], offerExportAll),
      fileButton("Import", ".json", 128, (file) => start("/imports", file)),
    ),
  );
  const place = html(
    "p",
    "faint",
    `${await transport.whereSavesAre()} To move them, use Export all here and Import there.`,
  );
  return { title: "Saved games", content: html("div", "card stack narrow", heading, place, list, foot) };
}
