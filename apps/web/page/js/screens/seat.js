// A page's hold on one save: orders go one at a time, each naming the version that was on show.
import { get, post, Refusal, send } from "../api.js";
import { confirmHelp } from "../dialog.js";
import { alertPlayer, download } from "../shell.js";

/** @import { Command, Controls, DuelView, Table } from "#types" */

const [CONFLICT, NOT_ALLOWED] = [409, 422];

/**
 * @param {Table} first
 * @param {AbortSignal} signal
 * @param {(table: Table, order: string) => void} show Gets each new table, and the order that caused it, if any.
 */
export function takeSeat(first, signal, show) {
  let table = first;
  let waiting = 0;
  /** Counts the surprises. What was waiting at one was meant for a position that never came about. */
  let surprises = 0;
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
    if (latest.version === table.version) return;
    surprises += 1;
    accept(latest, "");
  }

  /**
   * Does something once all that was asked for earlier is done.
   * @param {() => unknown} work
   */
  function inTurn(work) {
    const expected = surprises;
    waiting += 1;
    const turn = line.then(() => expected === surprises && !signal.aborted && work());
    line = turn.catch((error) => {
      if (error.status !== NOT_ALLOWED) surprises += 1;
    });
    return turn.finally(() => {
      waiting -= 1;
    });
  }

  /**
   * Sends an order. It must be this one's turn.
   * @param {string} order
   * @param {string} [action]
   */
  async function order(order, action) {
    try {
      accept(await post(`${path()}/orders`, { version: table.version, order, action }), order);
    } catch (error) {
      if (error instanceof Refusal && error.status === CONFLICT) await catchUp();
      throw error;
    }
  }

  // Another tab, or the terminal app, may have played meanwhile.
  addEventListener("focus", () => inTurn(catchUp), { signal });

  /** @type {Command} */
  const exportCommand = {
    label: "Export",
    icon: "down",
    place: "menu",
    act() {
      const isOver = table.match ? table.match.verdict : table.game.ending;
      const help = isOver ? null : table.help_warning;
      confirmExport(help, () => inTurn(() => exportSave(table.save).then(catchUp)));
    },
  };

  return {
    path,
    inTurn,
    order,
    exportCommand,
    table: () => table,
    isBusy: () => waiting > 0,
    /**
     * @param {() => boolean} isLive
     * @returns {Controls["play"]}
     */
    playWhile: (isLive) => (choose) =>
      inTurn(async () => {
        const action = isLive() && (await choose());
        if (action) await order("play", action);
      }),
  };
}

/**
 * @param {string | null} help The warning, if the export would count as help.
 * @param {() => unknown} act
 */
export function confirmExport(help, act) {
  confirmHelp("Export", { help, other: help && "The file holds the secrets of this unfinished game." }, act);
}

/** @param {DuelView} duel */
export function confirmDuelExport({ save, export_warning }) {
  confirmHelp("Export", { help: null, other: export_warning }, () => exportSave(save));
}

/** @param {string | number} save */
export async function exportSave(save) {
  download(await (await send("POST", `/saves/${save}/export`)).blob(), `fogbound-${save}.json`);
}
