/** The score sheet. It opens when a round ends, and leads on to the next. */

import { sortedFaces } from "../board/faces.js";
import { tilesElement } from "../board/tiles.js";
import { openDialog } from "../lib/dialogs.js";
import { button, fill, h, icon } from "../lib/dom.js";
import { _, listed } from "../lib/i18n.js";
import { isMember } from "../lib/seats.js";
import { calledAtTable, roundName } from "./seats.js";

/** @import { ScoreSheet, State } from "../protocol.js" */
/** @import { Page } from "./page.js" */

// Time to see the last tile land before the sheet covers the table.
const DELAY_MS = 900;

/**
 * Who won the round, or the match if it is finished.
 * @param {State} state
 */
export function headline(state) {
  const { sheet, status, you } = state;
  const finished = status === "finished";
  const winners = (finished ? sheet?.leaders : sheet?.rounds.at(-1)?.winners) ?? [];
  const name = listed(winners.map((seat) => calledAtTable(state, seat)));
  if (winners.length > 1) return _("A shared win: {name}", { name });
  if (you.seats.length === 1 && winners[0] === you.seat) {
    return finished ? _("You win!") : _("You win the round!");
  }
  return finished ? _("{name} wins", { name }) : _("{name} wins the round", { name });
}

/** @param {Page} page */
export function install(page) {
  /** @type {HTMLDialogElement | undefined} */
  let dialog;
  let shownFor = "";
  let revision = 0;
  const body = h("div", { class: "stack" });

  const open = () => {
    if (!page.state?.sheet || dialog?.open) return;
    fill(body, contents(page, page.state, page.state.sheet));
    const title = page.state.settings.rounds > 1 ? roundName(page.state) : _("Score sheet");
    dialog = openDialog(title, body, { look: "sheet small-tiles" });
  };
  page.addEventListener("scores", open);
  page.addEventListener("state", () => {
    const { state } = page;
    if (!state?.round || !state.sheet) return;
    const over = state.round.phase === "over";
    const ending = over ? `${state.round.number} ${state.status}` : "";
    if (ending !== shownFor) {
      shownFor = ending;
      if (over) setTimeout(() => shownFor && open(), state.first ? 0 : DELAY_MS);
      else dialog?.close();
    }
    if (dialog?.open && over && state.revision !== revision) {
      fill(body, contents(page, state, state.sheet));
    }
    revision = state.revision;
  });
}

/**
 * @param {Page} page
 * @param {State} state
 * @param {ScoreSheet} sheet
 */
function contents(page, state, sheet) {
  const racks = state.round?.racks;
  const goesOn = racks && state.status === "playing" && isMember(state);
  const next = () => page.command({ type: "next_round" });
  const scoring =
    state.rules.scoring === "penalty"
      ? _("Tiles left over are penalty points, and the fewest wins.")
      : _("The winner collects the others' points.");
  return [
    racks && h("p", { class: "headline" }, icon("star"), headline(state)),
    (sheet.rounds.length > 1 || !racks) && standings(state, sheet),
    racks && leftovers(state, racks, sheet),
    h("p", { class: "muted" }, scoring),
    h(
      "div",
      { class: "row sheet-actions" },
      goesOn && button(_("Next round"), next, "gold large"),
      racks && page.sheetItems.map((item) => item()),
      state.status === "finished" && h("a", { class: "button", href: "/" }, _("Home")),
    ),
  ];
}

/**
 * What each player was left with, and what it came to.
 * @param {State} state
 * @param {string[][]} racks
 * @param {ScoreSheet} sheet
 */
function leftovers(state, racks, sheet) {
  const { points, totals, winners } = sheet.rounds[sheet.rounds.length - 1];
  const rank = (/** @type {number} */ seat) => (winners.includes(seat) ? -1 : totals[seat]);
  const ranked = [...racks.entries()].sort(([a], [b]) => rank(a) - rank(b));
  const lines = ranked.map(([seat, rack]) =>
    h(
      "li",
      { class: winners.includes(seat) ? "won" : "" },
      h(
        "b",
        {},
        calledAtTable(state, seat),
        state.seats[seat].resigned && ` · ${_("resignation")}`,
      ),
      h("b", { class: "points" }, signed(state, points[seat])),
      rack.length ? tilesElement(sortedFaces(rack)) : h("span", {}, _("No tiles left")),
    ),
  );
  return h("ul", { class: "leftovers" }, lines);
}

/**
 * @param {State} state
 * @param {ScoreSheet} sheet
 */
function standings(state, sheet) {
  /** @param {string} name @param {(string | number)[]} cells @param {number[]} [winners] */
  const line = (name, cells, winners = []) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell, seat) => h("td", { class: winners.includes(seat) ? "won" : "" }, cell)),
    );
  const written = (/** @type {number[]} */ points) => points.map((each) => signed(state, each));
  const names = state.seats.map((_seat, seat) =>
    h("th", { scope: "col" }, calledAtTable(state, seat)),
  );
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, _("Round")), names)),
    h(
      "tbody",
      {},
      sheet.rounds.map(({ points, winners }, index) =>
        line(`${index + 1}`, written(points), winners),
      ),
    ),
    h(
      "tfoot",
      {},
      state.rules.scoring === "collect" && line(_("Rounds won"), sheet.rounds_won),
      line(_("Total"), written(sheet.points)),
    ),
  );
  return h(
    "div",
    { class: "standings", tabindex: 0, role: "group", "aria-label": _("Score sheet") },
    table,
  );
}

/** @param {State} state @param {number} points */
function signed({ rules }, points) {
  if (points < 0) return `−${-points}`;
  return rules.scoring === "collect" && points ? `+${points}` : String(points);
}
