// A link to pass on: as a QR code, as text, and by a button.
import { put, Refusal } from "../api.js";
import { button, fill, html, icon, svg } from "../dom.js";
import { SHARE, share } from "../screens/share.js";

/** @import { Connection } from "./connection.js" */

/** Scanners need this many light squares around a code. */
const MARGIN = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index = 0, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  return svg(
    "svg",
    { viewBox: `-${MARGIN} -${MARGIN} ${side} ${side}`, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: runs.join("") }),
  );
}

/**
 * @param {Connection} table
 * @param {string} link
 * @param {() => void} [onShare]
 */
export function linkCard(table, link, onShare) {
  const code = html("div", "qr-code");
  put(`${table.path()}/qr`, link).then(
    (rows) => fill(code, qrCode(rows)),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      code.replaceWith(html("p", "faint", error.message));
    },
  );
  const press = () => share("link", link).then(onShare);
  const text = html("input", { class: "grow", value: link, readonly: true, "aria-label": "The link" });
  return [
    code,
    html("div", "row link-row", text, button([icon("copy"), `${SHARE} the link`], press, { class: "primary" })),
  ];
}
