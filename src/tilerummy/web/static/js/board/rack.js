/** The rack: numbered places, read line by line, each holding a tile or nothing. */

import { holds } from "./faces.js";

/** @import { Tile } from "./faces.js" */
/** @typedef {(Tile | null)[]} Places */
/** @typedef {"runs" | "groups"} Order */

/**
 * @param {Places} places
 * @param {Tile[]} tiles
 */
export function removeFrom(places, tiles) {
  return places.map((tile) => (tile && holds(tiles, tile) ? null : tile));
}

/**
 * Put tiles down from place `at`. Tiles in the way slide into the nearest gaps.
 * @param {Places} places
 * @param {Tile[]} tiles
 * @param {number} at
 */
export function put(places, tiles, at) {
  const result = [...places];
  let cut = at;
  for (const [count] of tiles.entries()) {
    const left = cut ? result.lastIndexOf(null, cut - 1) : -1;
    const right = result.indexOf(null, cut);
    if (left >= 0 && (right < 0 || cut - left < right - cut)) {
      result.splice(left, 1);
      // The first tile lands on the place that was aimed at, so its occupant slides left too.
      if (count) cut -= 1;
    } else if (right >= 0) result.splice(right, 1);
  }
  result.splice(cut, 0, ...tiles);
  return result;
}

/**
 * Add a tile without moving another: apart from the rest if there is room, or in the last gap.
 * @param {Places} places
 * @param {Tile} tile
 */
export function append(places, tile) {
  const gap = places.lastIndexOf(null, used(places) + 1);
  return put(places, [tile], gap < 0 ? places.length : gap);
}

/**
 * The same order and gaps in `size` places, which must be at least `used(places)`.
 * @param {Places} places
 * @param {number} size
 */
export function resize(places, size) {
  return Array.from({ length: size }, (_, place) => places[place] ?? null);
}

/**
 * How many places it takes to reach the last tile.
 * @param {Places} places
 */
export function used(places) {
  return places.map(Boolean).lastIndexOf(true) + 1;
}

/**
 * The tile at `at` and its neighbours, as far as a gap or the end of the line.
 * @param {Places} places
 * @param {number} at
 * @param {number} columns
 */
export function cluster(places, at, columns) {
  let [from, to] = [at, at + 1];
  while (from % columns && places[from - 1]) from -= 1;
  while (to % columns && places[to]) to += 1;
  return places.slice(from, to).filter((tile) => tile !== null);
}

/**
 * The same order with each gap one place wide.
 * @param {Places} places
 */
export function squeeze(places) {
  return places.filter((tile, place) => tile || places[place - 1]);
}
