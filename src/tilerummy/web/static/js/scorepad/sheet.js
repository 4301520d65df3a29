/** The score pad's table of scores. */

import { h, icon } from "../lib/dom.js";
import { _, listed, ngettext } from "../lib/i18n.js";
import { asSubject } from "../lib/seats.js";

/** @import { Pad, ScoreSheet } from "../protocol.js" */

/**
 * @param {Pad} pad
 * @param {ScoreSheet} sheet
 */
export function standing(pad, { leaders }) {
  if (!leaders.length) return _("When a round ends, enter the tiles left on each rack.");
  const names = listed(leaders.map((seat) => asSubject(pad.names[seat])));
  const text = ngettext("Winner so far: {names}", "Winners so far: {names}", leaders.length, {
    names,
  });
  return [icon("star"), text];
}

/**
 * @param {Pad} pad
 * @param {ScoreSheet} sheet
 * @param {(round: number, seat: number) => void} correct
 */
export function sheetTable(pad, sheet, correct) {
  const rows = sheet.rounds.map(({ points, winners }, round) => {
    const cells = points.map((score, seat) => {
      const values = { name: pad.names[seat], number: round + 1, score };
      const attributes = {
        type: "button",
        class: winners.includes(seat) ? "round-winner" : null,
        "aria-label": _("{score}: correct round {number} for {name}", values),
        onclick: () => correct(round, seat),
      };
      return h("td", {}, h("button", attributes, score));
    });
    return h("tr", {}, h("th", { scope: "row" }, round + 1), cells);
  });
  /** @param {string} label @param {number[]} values */
  const summary = (label, values) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      values.map((value, seat) =>
        h("td", { class: sheet.leaders.includes(seat) ? "leads" : null }, value),
      ),
    );
  const names = pad.names.map((name) => h("th", { scope: "col" }, h("span", {}, name)));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, _("Round")), names)),
    h("tbody", {}, rows),
    h(
      "tfoot",
      {},
      summary(_("Total"), sheet.points),
      pad.scoring === "collect" && summary(_("Wins"), sheet.rounds_won),
    ),
  );
}

/**
 * Names are never cut short. Where they do not fit across the screen, they stand upright.
 * @param {Element} card what holds the table
 */
export function fitNames(card) {
  card.classList.remove("upright-names");
  card.classList.toggle("upright-names", card.scrollWidth > card.clientWidth);
}
