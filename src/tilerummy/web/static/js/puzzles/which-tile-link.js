/** A "Which tile?" puzzle as the server is asked about it, and as a link carries it. */

import { link, linkedQuery } from "../analysis/position.js";
import { notation } from "../lib/notation.js";

/** @import { WhichTile, WhichTileQuery } from "../protocol.js" */

/** @param {WhichTile} puzzle @returns {WhichTileQuery} */
export function queryOf({ position: { table, rack, opened }, discards, opponents }) {
  const tiles = { table: notation(table), rack: rack.join(" "), discards: discards.join(" ") };
  return { ...tiles, opened, opponents };
}

/**
 * What a position's link lacks, such as &discards=R4+K9&opponents=6+14.no. Each opponent is a count
 * of tiles, with `.no` if they have not opened.
 * @param {WhichTile} puzzle
 */
export function linkEnding({ discards, opponents }) {
  const seats = opponents.map(({ tiles, opened }) => (opened ? tiles : `${tiles}.no`));
  return `&${new URLSearchParams({ discards: discards.join(" "), opponents: seats.join(" ") })}`;
}

/** @param {WhichTile} puzzle */
export const whichTileLink = (puzzle) => link("/puzzle", puzzle.position) + linkEnding(puzzle);

/** The one in this page's link. Null if there is none. @returns {WhichTileQuery | null} */
export function linkedWhichTile() {
  const [position, fields] = [linkedQuery(), new URLSearchParams(location.search)];
  const seats = fields.get("opponents");
  if (!position || seats === null) return null;
  const { table, rack, opened } = position;
  const opponents = seats
    .split(" ")
    .map((seat) => ({ tiles: Number.parseInt(seat, 10), opened: !seat.endsWith(".no") }));
  return { table, rack, opened, discards: fields.get("discards") ?? "", opponents };
}
