// A page's hold on one save: orders go one at a time, each naming the version that was on show.
import { get, post, Refusal, send } from "../api.js";
import { button, fill, html, icon } from "../dom.js";
import { alertPlayer, download } from "../shell.js";

/** @import { Table } from "#types" */

const CONFLICT = 409;
/** Keys that are held down must not run far ahead of the screen. */
const MAX_WAITING = 3;

/**
 * @param {Table} first
 * @param {AbortSignal} signal
 * @param {(table: Table, order: string) => void} show Gets each new table, and the order that caused it, if any.
 */
export function takeSeat(first, signal, show) {
  let table = first;
  let waiting = 0;
  /** @type {Promise<unknown>} */
  let line = Promise.resolve();
  const path = () => `/saves/${table.save}`;

  /**
   * @param {Table} next
   * @param {string} order
   */
  function accept(next, order) {
    if (signal.aborted) return;
    if (next.save !== table.save) history.replaceState(null, "", `#/save/${next.save}`);
    table = next;
    show(table, order);
    if (table.notice) alertPlayer(table.notice);
  }

  async function catchUp() {
    /** @type {Table} */
    const latest = await get(path(), signal);
    if (latest.version !== table.version) accept(latest, "");
  }

  /** @param {() => Promise<unknown>} work */
  async function inTurn(work) {
    waiting += 1;
    const turn = line.then(work).finally(() => {
      waiting -= 1;
    });
    // What waits behind a failure was meant for a position that never came about.
    line = turn;
    turn.catch(() => {
      line = Promise.resolve();
    });
    await turn;
  }

  // Another tab, or the terminal app, may have played meanwhile.
  addEventListener("focus", () => inTurn(catchUp), { signal });

  return {
    path,
    table: () => table,
    /**
     * @param {string} order
     * @param {string} [action]
     * @param {"click" | "key"} by
     */
    async order(order, action, by = "key") {
      if (waiting >= (by === "click" ? 1 : MAX_WAITING)) return;
      await inTurn(async () => {
        try {
          accept(await post(`${path()}/orders`, { version: table.version, order, action }), order);
        } catch (error) {
          if (error instanceof Refusal && error.status === CONFLICT) await catchUp();
          throw error;
        }
      });
    },
    exportButton: () =>
      button([icon("down"), "Export"], () => inTurn(() => exportSave(table.save).then(catchUp)), {
        title: EXPORT_WARNING,
      }),
  };
}

export const EXPORT_WARNING = "An unfinished game's file holds its secrets, so exporting it counts as help";

/** @param {string | number} save */
export async function exportSave(save) {
  download(await (await send("POST", `/saves/${save}/export`)).blob(), `fogbound-${save}.json`);
}

/** The log of events, and a warning for as long as saving fails. */
export function createLog() {
  const [entries, trouble] = [html("ol"), html("div", { class: "slot", role: "alert" })];
  const scroller = html("div", { class: "log", role: "group", "aria-label": "Log", tabindex: 0 }, entries);
  return {
    trouble,
    element: html("div", "card", scroller),
    /**
     * @param {Table} table
     * @param {string} opening What to say before the first move.
     */
    show(table, opening) {
      fill(
        entries,
        (table.log.length ? table.log : [opening]).map((entry) => html("li", {}, entry)),
      );
      if (trouble.hasChildNodes() && table.trouble) return;
      fill(
        trouble,
        table.trouble && html("div", "card note bad", html("b", {}, "Not saved"), html("p", {}, table.trouble)),
      );
    },
  };
}
