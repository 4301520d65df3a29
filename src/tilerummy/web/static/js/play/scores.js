/** What the score sheet says: the result, the round with its working, and the match so far. */

import { sortedFaces } from "../board/faces.js";
import { tilesElement } from "../board/tiles.js";
import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { hasLost, headline } from "./ending.js";
import { calledAtTable } from "./seats.js";
import { collectWorking, matchWorking, rackWorking, ranking, signed } from "./working.js";

/** @import { GameEvent, ScoreSheet, State } from "../protocol.js" */

/**
 * @param {State} state
 * @param {ScoreSheet} sheet
 * @param {GameEvent[]} events the round's
 */
export function scores(state, sheet, events) {
  const racks = state.round?.racks;
  if (!racks) return [standings(state, sheet)];
  const lost = hasLost(state);
  const conceded = state.seats.filter(({ resigned }) => !resigned).length === 1;
  const result = [
    h("p", { class: `headline ${lost ? "lost" : ""}` }, !lost && icon("star"), headline(state)),
    conceded && h("p", { class: "centred" }, _("The game ended by resignation.")),
  ];
  const blocked = !conceded && racks.every((rack) => rack.length);
  const round = part(
    state.settings.rounds > 1 && _("This round"),
    [
      blocked && _("The stacks ran out and nobody played, so the lowest rack wins."),
      state.rules.scoring === "penalty"
        ? _("Tiles left over are penalty points.")
        : _("The winner collects what the others pay."),
    ],
    leftovers(state, racks, sheet, events),
  );
  const match = state.settings.rounds > 1 && standings(state, sheet);
  // What decided the headline comes next to it.
  return [...result, ...(state.status === "finished" ? [match, round] : [round, match])];
}

/**
 * @param {string | false} title
 * @param {(string | false)[]} rule its sentences
 * @param {HTMLElement} figures
 */
function part(title, rule, figures) {
  return h(
    "section",
    { class: "sheet-part" },
    title && h("h3", {}, title),
    h("p", { class: "muted" }, rule.filter(Boolean).join(" ")),
    figures,
  );
}

/** @param {State} state @param {number} seat */
function nameOf(state, seat) {
  const note = state.seats[seat].resigned && ` · ${_("resigned")}`;
  return h("b", {}, calledAtTable(state, seat), note && h("span", { class: "muted" }, note));
}

/**
 * What each player was left with, and what it came to.
 * @param {State} state
 * @param {string[][]} racks
 * @param {ScoreSheet} sheet
 * @param {GameEvent[]} events
 */
function leftovers(state, racks, sheet, events) {
  const line = sheet.rounds[sheet.rounds.length - 1];
  const { points, totals, winners } = line;
  const lastPlay = events.filter((event) => event.type === "laid").at(-1);
  const rank = (/** @type {number} */ seat) => (winners.includes(seat) ? -1 : totals[seat]);
  const ranked = [...racks.entries()].sort(([a], [b]) => rank(a) - rank(b));
  const lines = ranked.map(([seat, rack]) => {
    const wentOut = !rack.length && lastPlay?.seat === seat;
    const working = [
      wentOut ? _("Went out by laying these.") : rackWorking(rack, totals[seat]),
      state.rules.scoring === "collect" && collectWorking(line, seat),
    ];
    return h(
      "li",
      { class: `${winners.includes(seat) ? "won" : ""} ${wentOut ? "went-out" : ""}` },
      nameOf(state, seat),
      h("b", { class: "points" }, signed(state.rules, points[seat])),
      tilesElement(sortedFaces(wentOut ? lastPlay.tiles : rack)),
      h("small", {}, working.filter(Boolean).join(" ")),
    );
  });
  return h("ul", { class: "leftovers" }, lines);
}

/**
 * A row for each player, so that six of them and twenty rounds fit a phone.
 * @param {State} state
 * @param {ScoreSheet} sheet
 */
function standings(state, sheet) {
  const { rules, seats, status } = state;
  const collect = rules.scoring === "collect";
  const rows = ranking(rules, sheet, seats).map((seat) => {
    const rounds = sheet.rounds.map(({ points }) => points[seat]);
    const sum = rounds.length > 1 && h("small", {}, matchWorking(rules, rounds));
    return h(
      "tr",
      { class: sheet.leaders.includes(seat) ? "won" : "" },
      h("th", { scope: "row" }, nameOf(state, seat), sum),
      collect && h("td", {}, sheet.rounds_won[seat]),
      h("td", {}, signed(rules, sheet.points[seat])),
    );
  });
  const columns = [_("Player"), collect && _("Rounds won"), _("Points")];
  const head = columns.map((title) => title && h("th", { scope: "col" }, title));
  return part(
    status === "finished" ? _("The match") : _("The match so far"),
    [
      collect
        ? _("Rounds won come first. Points only break a tie.")
        : _("The fewest points in all wins."),
      seats.some(({ resigned }) => resigned) && _("Whoever resigns cannot win."),
    ],
    h("table", { class: "standings" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
  );
}
