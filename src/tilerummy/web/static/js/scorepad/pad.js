/** What a pad holds, and how a round goes into one that another tab may have changed meanwhile. */

import {
  JOKER,
  MAX_TILES,
  MIN_TILES,
  SMALL_SET_SEATS,
  TILE_SETS,
  USUAL_JOKER_PENALTY,
} from "../constants.js";

/**
 * @import { Leftovers, Pad, Rules } from "../protocol.js"
 * @typedef {Leftovers | number} Rack its tiles, or only their total
 * @typedef {Required<Pad>} SavedPad
 * @typedef {(latest: SavedPad) => SavedPad} Change
 */

/**
 * A pad with every field, always in one order, so that equal pads are equal as JSON.
 * @param {Pad} pad
 * @returns {SavedPad}
 */
export function completed({ names, rounds, scoring = "penalty", ...rules }) {
  const { joker_penalty = USUAL_JOKER_PENALTY[scoring], tiles = MIN_TILES } = rules;
  const { match_by_points = false, target = 0 } = rules;
  return { names, rounds, scoring, joker_penalty, match_by_points, target, tiles };
}

/** Whether two pads, or two parts of pads, are equal. @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {number} players
 * @param {Rules["tiles"]} [chosen]
 */
export const setSize = (players, chosen = MIN_TILES) =>
  players > SMALL_SET_SEATS ? MAX_TILES : chosen;

/**
 * How many of this number, in all colours, or how many jokers the pad's set has.
 * @param {SavedPad} pad
 * @param {Leftovers[number]} tile
 */
export function inSet({ names, tiles }, tile) {
  const { jokers, of_each_number } = TILE_SETS[setSize(names.length, tiles)];
  return tile === JOKER ? jokers : of_each_number;
}

/**
 * @param {SavedPad} pad
 * @param {Rack} rack
 */
export function rackTotal({ joker_penalty }, rack) {
  if (typeof rack === "number") return rack;
  return rack.map((tile) => (tile === JOKER ? joker_penalty : tile)).reduce((a, b) => a + b, 0);
}

/**
 * The rounds with one added, corrected or deleted. Null if the one to change is no longer there.
 * @param {Rack[][]} rounds as they now stand
 * @param {number} round where it stood, or was to go, when its dialog opened
 * @param {Rack[] | null} was what it held then; null for a new round
 * @param {Rack[] | null} racks null deletes it
 */
export function withRound(rounds, round, was, racks) {
  const replacement = racks ? [racks] : [];
  // A half-entered round opens in every tab, and counts once.
  if (!was) return same(racks, rounds[round]) ? rounds : [...rounds, ...replacement];
  const place = same(was, rounds[round]) ? round : rounds.findIndex((other) => same(was, other));
  return place < 0 ? null : [...rounds.slice(0, place), ...replacement, ...rounds.slice(place + 1)];
}
