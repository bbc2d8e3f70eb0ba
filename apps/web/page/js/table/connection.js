// A page's hold on one table. Orders go one at a time, each naming the version that was on show, so none is played
// twice. It touches no part of the page.

/** @import { Api, Order, SavePath, Table } from "#types" */

export const CONFLICT = 409;
const NOT_ALLOWED = 422;

/** @param {string | number} save A save's number or word, or a guest's token. */
export const pathOf = (save) => /** @type {SavePath} */ (`/saves/${save}`);

/**
 * @param {Table} first
 * @param {Api} api
 * @param {AbortSignal} signal
 * @param {(before: Table, order?: Order["order"]) => void} onChange Gets the order that caused it, if it was our own.
 */
export function connect(first, api, signal, onChange) {
  let view = first;
  let waiting = 0;
  /** Counts the surprises. What was waiting at one was meant for a position that never came about. */
  let surprises = 0;
  /** @type {Promise<unknown>} */
  let line = Promise.resolve();
  const path = () => pathOf(view.save);

  /**
   * @param {Table} next
   * @param {Order["order"]} [order]
   */
  function accept(next, order) {
    // A reply and an event may overtake each other.
    const isLate = !view.allows.help && next.moves < view.moves;
    if (signal.aborted || isLate || (!order && JSON.stringify(next) === JSON.stringify(view))) return;
    const before = view;
    view = next;
    onChange(before, order);
  }

  /** @param {number} [seat] Without one, a shared screen shows nothing. */
  const fetchAs = (seat) => api.get(seat === undefined ? path() : `${path()}?seat=${seat}`, signal);

  async function catchUp() {
    const latest = await fetchAs(view.game ? view.seat : undefined);
    if (latest.version !== view.version) surprises += 1;
    accept(latest);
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
   * Sends an order. It must be this one's turn in the line.
   * @param {Order} order
   */
  async function order(order) {
    try {
      accept(await api.post(`${path()}/orders`, { version: view.version, ...order }), order.order);
    } catch (error) {
      if (/** @type {{ status?: number }} */ (error).status === CONFLICT) await catchUp();
      throw error;
    }
  }

  return {
    path,
    accept,
    catchUp,
    inTurn,
    order,
    view: () => view,
    isBusy: () => waiting > 0,
    /** @param {number} [seat] */
    showAs: async (seat) => accept(await fetchAs(seat)),
  };
}

/** @typedef {ReturnType<typeof connect>} Connection */
