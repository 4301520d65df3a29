/** The running tally with one company. */

import { h } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { participant } from "./participants.js";

/** @param {import("../protocol.js").Tally} tally */
export function tallyElement({ played, lines }) {
  const heading = ngettext(
    "Wins in {count} game together",
    "Wins in {count} games together",
    played,
  );
  const items = lines.map((line) =>
    h(
      "li",
      { class: line.wins === lines[0].wins ? "leading" : null },
      participant(line, lines),
      " ",
      h("b", {}, line.wins),
    ),
  );
  return h("div", { class: "tally" }, h("p", {}, heading), h("ul", {}, items));
}
