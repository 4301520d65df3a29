/** What the score sheet says: the result, the round with its working, and the match so far. */

import { sortedFaces } from "../board/faces.js";
import { tilesElement } from "../board/tiles.js";
import { h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { calledAtTable } from "./seats.js";
import { hasLost, headline } from "./winners.js";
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
        : _("The winner gains what the others lose."),
      state.settings.rounds === 1 && !conceded && resignationRule(state),
    ],
    leftovers(state, racks, sheet, events),
  );
  const match = state.settings.rounds > 1 && standings(state, sheet);
  // What decided the headline comes next to it.
  return [...result, ...(state.status === "finished" ? [match, round] : [round, match])];
}

/** @param {State} state */
const resignationRule = ({ seats }) =>
  seats.some(({ resigned }) => resigned) && _("Whoever resigns cannot win.");

/**
 * @param {string | false} title
 * @param {(string | false)[]} rule its sentences
 * @param {HTMLElement} lines
 */
function part(title, rule, lines) {
  return h(
    "section",
    { class: "sheet-part" },
    title && h("h3", {}, title),
    h("p", { class: "muted" }, rule.filter(Boolean).join(" ")),
    lines,
  );
}

/**
 * One player's line: their name, the figure that counts, and under those how it came about.
 * @param {State} state
 * @param {number} seat
 * @param {{won: boolean, figure: string, tiles?: HTMLElement, working: (string | false)[]}} parts
 */
function playerLine(state, seat, { won, figure, tiles, working }) {
  const note = state.seats[seat].resigned && h("span", { class: "muted" }, ` · ${_("resigned")}`);
  return h(
    "li",
    { class: won ? "won" : "" },
    h("b", {}, calledAtTable(state, seat), note),
    h("b", { class: "points" }, figure),
    tiles,
    h(
      "small",
      {},
      working.flatMap((sentence) => (sentence ? [h("span", {}, sentence), " "] : [])),
    ),
  );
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
      wentOut ? _("Out, with this last play.") : rackWorking(rack, totals[seat]),
      state.rules.scoring === "collect" && collectWorking(line, seat),
    ];
    const tiles = tilesElement(sortedFaces(wentOut ? lastPlay.tiles : rack));
    tiles.classList.toggle("last-play", wentOut);
    const figure = signed(state.rules, points[seat]);
    return playerLine(state, seat, { won: winners.includes(seat), figure, tiles, working });
  });
  return h("ul", { class: "leftovers" }, lines);
}

/**
 * The match. Where rounds won come first they are the large figure, and the points the small one.
 * @param {State} state
 * @param {ScoreSheet} sheet
 */
function standings(state, sheet) {
  const { rules, seats, status } = state;
  const collect = rules.scoring === "collect";
  const rows = ranking(rules, sheet, seats).map((seat) => {
    const rounds = sheet.rounds.map(({ points }) => points[seat]);
    const total = signed(rules, sheet.points[seat]);
    const sum = rounds.length > 1 ? `${matchWorking(rules, rounds)} =\u00a0${total}` : total;
    const wins = ngettext("{count} win", "{count} wins", sheet.rounds_won[seat]);
    return playerLine(state, seat, {
      won: sheet.leaders.includes(seat),
      figure: collect ? wins : total,
      working: [collect ? _("Points: {sum}", { sum }) : rounds.length > 1 && sum],
    });
  });
  return part(
    status === "finished" ? _("The match") : _("The match so far"),
    [
      collect
        ? _("Rounds won come first. Points only break a tie.")
        : _("The fewest points in all wins."),
      resignationRule(state),
    ],
    h("ol", { class: "standings" }, rows),
  );
}
