/** What has happened since a player last moved, that they did not choose and may not have seen. */

/** @import { GameEvent, SeatInfo } from "../protocol.js" */
/**
 * @typedef {object} Missed
 * @property {number} timeouts how many of the seat's turns ran out
 * @property {string[]} thrown the tiles that those turns discarded
 * @property {number} botTurns how many turns a bot played for the seat
 * @property {number} botLaid how many tiles it laid
 * @property {number[]} resigned the other seats that resigned
 */

/**
 * Whether a seat's resignation was the server's doing, because its player had walked out.
 * @param {GameEvent[]} events
 * @param {number} seat
 */
export const hasForfeited = (events, seat) =>
  events.some((event) => event.type === "forfeited" && event.seat === seat);

/**
 * The events that a timeout forced: the `timed_out` itself, and its seat's moves to the turn's end.
 * @param {GameEvent[]} events
 */
export function forcedByTimer(events) {
  /** @type {Set<GameEvent>} */
  const forced = new Set();
  /** @type {number | undefined} */
  let late;
  for (const event of events) {
    if (event.type === "seat" || event.type === "resigned") continue;
    if (event.type === "timed_out") late = event.seat;
    if (event.seat === late) forced.add(event);
    else late = undefined;
  }
  return forced;
}

/**
 * It is worked out from the round's events alone, so a reload, or another device, tells the same.
 * @param {GameEvent[]} events
 * @param {Pick<SeatInfo, "minded" | "resigned">[]} seats as they are after the events
 * @param {number | null} seat null for a spectator
 * @param {number} [read] the revision up to which the player has been told
 * @returns {Missed}
 */
export function missedBy(events, seats, seat, read = 0) {
  /** @type {Missed} */
  const missed = { timeouts: 0, thrown: [], botTurns: 0, botLaid: 0, resigned: [] };
  const forced = forcedByTimer(events);
  const plays = seat !== null && !seats[seat].resigned;
  // Backwards, because a bot may have had the seat since before this round's first event.
  let byBot = plays && seats[seat].minded;
  let inBotTurn = false;
  for (const event of events.filter(({ revision }) => revision > read).reverse()) {
    if (event.type === "resigned") {
      if (event.seat !== seat) missed.resigned.unshift(event.seat);
    } else if (event.type === "seat") {
      if (event.seat !== seat) continue;
      if (event.change === "returned" || event.change === "taken") byBot = true;
      if (event.change === "minded" || event.change === "freed") byBot = false;
    } else if (!plays || event.seat !== seat || event.type === "dealt") {
      inBotTurn = false;
    } else if (forced.has(event)) {
      if (event.type === "timed_out") missed.timeouts += 1;
      if (event.type === "discarded") missed.thrown.unshift(event.tile);
    } else if (byBot) {
      if (!inBotTurn) missed.botTurns += 1;
      if (event.type === "laid") missed.botLaid += event.tiles.length;
      inBotTurn = true;
    } else break;
  }
  return missed;
}
