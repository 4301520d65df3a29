/** Where a tile from the palette goes, so that a table is entered with one tap a tile. No DOM. */

import { facesOf, isJoker } from "../board/faces.js";
import { belongTogether, drop } from "../board/melds.js";
import { SHORTEST_MELD } from "../constants.js";

/** @param {string[]} faces */
const asTiles = (faces) => faces.map((face, id) => ({ id, face }));

/**
 * The table with a tile at the end of its last row, or in a new row if it cannot go on from there.
 * @param {string[][]} table
 * @param {string} face
 * @param {boolean} [eitherEnd] whether a finished meld may also grow at its start
 */
export function withTileAppended(table, face, eitherEnd = false) {
  const last = table.at(-1);
  if (!last) return [[face]];
  const grown = asTiles([...last, face]);
  const [ordered] = withTileInserted(last, face);
  if (belongTogether(grown) || grown.every(isJoker)) return [...table.slice(0, -1), facesOf(grown)];
  // A row that is no meld yet takes tiles in any order.
  const unfinished = last.length < SHORTEST_MELD || !belongTogether(asTiles(last));
  const fits = ordered.length === grown.length && belongTogether(asTiles(ordered));
  return (unfinished || eitherEnd) && fits ? [...table.slice(0, -1), ordered] : [...table, [face]];
}

/**
 * What becomes of a row when a tile is put into it, as if dropped there.
 * @param {string[]} row
 * @param {string} face
 * @param {number} [place] of the tile that it is put on
 */
export function withTileInserted(row, face, place = row.length) {
  const tiles = asTiles(row);
  const side = place < (row.length - 1) / 2 ? "left" : "right";
  return drop(tiles, [{ id: row.length, face }], side, tiles[place]).map(facesOf);
}
