/** A chip for each player: name, tiles left, whether they have opened, and whose turn it is. */

import { byId, fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { LEVELS, seatName } from "../lib/seats.js";

/** @import { SeatInfo, State } from "../protocol.js" */
/** @import { Page } from "./page.js" */

// With this few tiles a player may well go out next turn.
const NEARLY_OUT = 3;

/** @param {number} seat */
export const chipOf = (seat) => byId("seats").children[seat];

/** @param {SeatInfo} seat */
export const isPlayedByBot = ({ kind, minded, resigned }) => kind === "bot" || minded || resigned;

/**
 * A seat's name, or "You" on a device that has only this seat.
 * @param {State} state
 * @param {number} seat
 */
export function calledAtTable({ seats, you }, seat) {
  return you.seats.length === 1 && you.seat === seat ? _("You") : seatName(seats, seat);
}

/** @param {State} state */
export function roundName({ round, settings }) {
  const values = { number: round?.number ?? 1, rounds: settings.rounds };
  return settings.rounds > 1 ? _("Round {number} of {rounds}", values) : "Tile Rummy";
}

/** @param {Page} page */
export function install(page) {
  page.addEventListener("state", () => {
    const { state } = page;
    const round = state?.round;
    if (!round) return;
    byId("round").textContent = roundName(state);
    byId("game").classList.toggle("crowded", state.seats.length > 3);
    const chips = state.seats.map(({ level }, seat) => {
      const count = round.rack_sizes[seat];
      const name = calledAtTable(state, seat);
      // A narrow chip cuts a name short, but never the number that tells two bots apart.
      const [start, number] = name.split(/( \d)$/);
      const details = [
        level && LEVELS[level],
        ngettext("{count} tile", "{count} tiles", count),
        round.opened[seat] ? _("has opened") : _("has not opened"),
      ];
      const told = details.filter(Boolean).join(", ");
      const active = round.turn === seat && round.phase !== "over";
      const look = `chip-count ${count <= NEARLY_OUT ? "few" : ""} ${round.opened[seat] ? "opened" : ""}`;
      return h(
        "li",
        { class: "chip", "aria-current": active, title: `${name}: ${told}` },
        h("span", { class: "chip-name" }, h("span", {}, start), number),
        h("span", { class: "visually-hidden" }, told),
        h("span", { class: look, "aria-hidden": true }, count),
        page.badge(seat),
      );
    });
    fill(byId("seats"), chips);
  });
}
