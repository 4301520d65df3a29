/** The score pad's table of scores. */

import { h, icon } from "../lib/dom.js";
import { ruleSentence } from "../lib/house-rules.js";
import { _, listed, ngettext } from "../lib/i18n.js";
import { asSubject } from "../lib/seats.js";
import { rackTotal } from "./pad.js";

/**
 * @import { PadSheet } from "../protocol.js"
 * @import { SavedPad } from "./pad.js"
 */

/**
 * @param {SavedPad} pad
 * @param {PadSheet | null} sheet
 */
export function standing(pad, sheet) {
  if (!pad.rounds.length) return _("When a round ends, enter the tiles left on each rack.");
  if (!sheet) return _("The rounds are not scored yet. These are the totals left on the racks.");
  const { leaders, target_reached } = sheet;
  const names = listed(leaders.map((seat) => asSubject(pad.names[seat])));
  const text = target_reached
    ? ngettext("Winner: {names}", "Winners: {names}", leaders.length, { names })
    : ngettext("Winner so far: {names}", "Winners so far: {names}", leaders.length, { names });
  const target = target_reached
    ? _("A total has reached {target}, so the match is over.", { target: pad.target })
    : ruleSentence("target", pad.target);
  return [icon("star"), h("span", {}, text, target && h("small", {}, " ", target))];
}

/**
 * @param {SavedPad} pad
 * @param {PadSheet | null} sheet without it, each rack's total stands in for its score
 * @param {(round: number, seat: number) => void} correct
 */
export function sheetTable(pad, sheet, correct) {
  const rows = pad.rounds.map((racks, round) => {
    const { points = racks.map((rack) => rackTotal(pad, rack)), winners } =
      sheet?.rounds[round] ?? {};
    const cells = points.map((score, seat) => {
      const values = { name: pad.names[seat], number: round + 1, score };
      const attributes = {
        type: "button",
        class: winners?.includes(seat) ? "round-winner" : null,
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
        h("td", { class: sheet?.leaders.includes(seat) ? "leads" : null }, value),
      ),
    );
  const names = pad.names.map((name) => h("th", { scope: "col" }, h("span", {}, name)));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, _("Round")), names)),
    h("tbody", {}, rows),
    sheet &&
      h(
        "tfoot",
        {},
        summary(_("Total"), sheet.points),
        pad.scoring === "collect" && !pad.match_by_points && summary(_("Wins"), sheet.rounds_won),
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
