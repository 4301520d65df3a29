/** Who won a round or a match, and the sentence that says so. */

import { _, listed } from "../lib/i18n.js";
import { subjectName } from "../lib/seats.js";

/** @import { State } from "../protocol.js" */

/** The winners of the round, or of the match if it is finished. @param {State} state */
const winnersOf = ({ sheet, status }) =>
  (status === "finished" ? sheet?.leaders : sheet?.rounds.at(-1)?.winners) ?? [];

/** Whether this device has players, and none of them won. @param {State} state */
export const hasLost = (state) =>
  state.you.seats.length > 0 && !winnersOf(state).some((seat) => state.you.seats.includes(seat));

/** @param {State} state */
export function headline(state) {
  const { seats, status, you } = state;
  if (state.called_off) return _("The game was called off");
  const finished = status === "finished";
  const winners = winnersOf(state);
  const me = you.seats.length === 1 ? you.seats[0] : null;
  const name = listed(winners.map((seat) => (seat === me ? _("you") : subjectName(seats, seat))));
  if (winners.length > 1) return _("A shared win: {name}", { name });
  if (winners[0] === me) return finished ? _("You win!") : _("You win the round!");
  return finished ? _("{name} wins", { name }) : _("{name} wins the round", { name });
}
