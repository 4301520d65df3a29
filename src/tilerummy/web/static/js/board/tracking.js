/** Following tiles from one table to the next. The server sends only faces, and never says where. */

import { FACE_DOWN, facesOf, holds, maxBy, rowKey, shared, takeFace, tilesOf } from "./faces.js";

/** @import { Row, Tile } from "./faces.js" */

/**
 * Rows with the faces of `table`, made of the tiles of `before` so that few of them move.
 * @param {Row[]} before
 * @param {string[][]} table
 * @param {(face: string) => Tile} supply gives each tile that was not there
 */
export function trackTiles(before, table, supply) {
  const unmatched = [...before];
  const same = table.map((faces) => {
    const index = unmatched.findIndex((row) => rowKey(facesOf(row.tiles)) === rowKey(faces));
    return index < 0 ? undefined : unmatched.splice(index, 1)[0].tiles;
  });
  const piles = unmatched.map((row) => [...row.tiles]);
  /** @type {(Tile | undefined)[][]} */
  const rows = table.map((faces, index) => same[index] ?? faces.map(() => undefined));

  // The largest overlaps go first, so that a meld's successor gets its tiles before a borrower does.
  const pairs = rows.flatMap((row, index) =>
    same[index] ? [] : piles.map((pile) => ({ row, faces: table[index], pile })),
  );
  /** @param {(typeof pairs)[0]} pair */
  const overlap = ({ row, faces, pile }) => {
    const copy = [...pile];
    return faces.filter((face, place) => !row[place] && takeFace(copy, face)).length;
  };
  for (let pair = maxBy(pairs, overlap); pair; pair = maxBy(pairs, overlap)) {
    for (const [place, face] of pair.faces.entries()) pair.row[place] ??= takeFace(pair.pile, face);
  }

  // A face-down tile turns over where it lies.
  /** @param {(Tile | undefined)[]} row @param {number} index @param {string} face */
  const turnOver = (row, index, face) => {
    const source = unmatched.findIndex((old) => row.some((tile) => tile && holds(old.tiles, tile)));
    const hidden = piles.find((pile) => pile.length === table[index].length) ?? [];
    const tile = takeFace(piles[source] ?? hidden, FACE_DOWN);
    return tile && { id: tile.id, face };
  };
  const made = rows.map((row, index) => {
    for (const [place, face] of table[index].entries()) {
      row[place] ??= turnOver(row, index, face) ?? supply(face);
    }
    return /** @type {Tile[]} */ (row);
  });
  return keepSpots(before, made);
}

/**
 * Rows that lie where their tiles lay in `before`. A row of strays is left to find a place.
 * @param {Row[]} before
 * @param {Tile[][]} rows
 * @returns {Row[]}
 */
export function keepSpots(before, rows) {
  return rows.map((tiles) => {
    const source = sourceOf(tiles, before);
    const stayed = source ? shared(tiles, source.tiles) : [];
    if (!source?.spot || (stayed.length < 2 && successorOf(source, rows) !== tiles))
      return { tiles };
    const shift = source.tiles.findIndex(({ id }) => id === stayed[0].id);
    return { tiles, spot: { ...source.spot, x: source.spot.x + shift - tiles.indexOf(stayed[0]) } };
  });
}

/**
 * The tiles that are new to the table or have left their meld, in reading order.
 * @param {Row[]} before
 * @param {Row[]} after
 */
export function moved(before, after) {
  const rows = after.map((row) => row.tiles);
  const stayed = before.flatMap((row) => shared(row.tiles, successorOf(row, rows) ?? []));
  return tilesOf(after).filter((tile) => !holds(stayed, tile));
}

/** @param {Tile[]} tiles @param {Row[]} rows */
export function sourceOf(tiles, rows) {
  return maxBy(rows, (row) => shared(tiles, row.tiles).length);
}

/** @param {Row} row @param {Tile[][]} rows */
function successorOf(row, rows) {
  return maxBy(rows, (tiles) => shared(row.tiles, tiles).length);
}
