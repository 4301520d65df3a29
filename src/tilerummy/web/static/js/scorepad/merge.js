/** Joining what two devices have each done to one pad. No DOM. */

import { same } from "./pad.js";

/** @import { Rack, SavedPad } from "./pad.js" */

/**
 * A pad with the changes of both, or null if one would undo a change of the other.
 * @param {SavedPad} base the pad as both last had it
 * @param {SavedPad} mine
 * @param {SavedPad} theirs
 * @returns {SavedPad | null}
 */
export function merged(base, mine, theirs) {
  const fields = /** @type {(keyof SavedPad)[]} */ (Object.keys(mine)).map((field) => [
    field,
    field === "rounds"
      ? mergedRounds(base.rounds, mine.rounds, theirs.rounds)
      : changed(base[field], mine[field], theirs[field]),
  ]);
  if (fields.some(([, value]) => value === undefined)) return null;
  /** @type {SavedPad} */
  const pad = Object.fromEntries(fields);
  // Racks go by the order of the names. A round from one side cannot go under other players.
  const reseated = [mine, theirs].some(
    ({ names, rounds }) => !same(rounds, base.rounds) && !sameSeats(names, pad.names),
  );
  return reseated ? null : pad;
}

/**
 * Whether the same people sit in the same order, though a name may have been corrected.
 * @param {string[]} before
 * @param {string[]} after
 */
function sameSeats(before, after) {
  const stays = (/** @type {string} */ name, /** @type {number} */ seat) =>
    after[seat] === name || !after.includes(name);
  return before.length === after.length && before.every(stays);
}

/**
 * The value of the side that changed it. Undefined if they changed it in different ways.
 * @template T
 * @param {T} base
 * @param {T} mine
 * @param {T} theirs
 */
function changed(base, mine, theirs) {
  if (same(mine, base)) return theirs;
  return same(theirs, base) || same(theirs, mine) ? mine : undefined;
}

/** @param {Rack[][]} base @param {Rack[][]} mine @param {Rack[][]} theirs */
function mergedRounds(base, mine, theirs) {
  const [myOld, theirOld] = [mine, theirs].map((rounds) => rounds.slice(0, base.length));
  const [myNew, theirNew] = [mine, theirs].map((rounds) => rounds.slice(base.length));
  // A deletion moves the rounds after it, so that they can no longer be matched one by one.
  const deleted = Math.min(mine.length, theirs.length) < base.length;
  const corrected = base.map((racks, round) => changed(racks, myOld[round], theirOld[round]));
  const old = deleted ? changed(base, myOld, theirOld) : corrected;
  if (!old?.every((racks) => racks !== undefined)) return undefined;
  // Two people may both have entered the round that they have just played. It counts once.
  const added = myNew.filter((racks, place) => !same(racks, theirNew[place]));
  return [...old, ...theirNew, ...added];
}
