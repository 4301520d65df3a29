/** Which tile of the last table is which in the next. The server sends no ids and no spots. */

import { FACE_DOWN, facesOf, holds, maxBy, rowKey, shared, takeFace, tilesOf } from "./faces.js";

/** @import { Row, Tile } from "./faces.js" */

/**
 * Rows with the faces of `table`, made of the tiles of `before` so that few of them move.
 * @param {Row[]} before
 * @param {string[][]} table
 * @param {(face: string) => Tile} supply gives each tile that is not in `before`
 */
export function trackTiles(before, table, supply) {
  const unmatched = [...before];
  const same = table.map((faces) => {
    const index = unmatched.findIndex((row) => rowKey(facesOf(row.tiles)) === rowKey(faces));
    return index < 0 ? undefined : unmatched.splice(index, 1)[0].tiles;
  });
  const oldRows = unmatched.map((row) => [...row.tiles]);
  /** @type {(Tile | undefined)[][]} */
  const rows = table.map((faces, index) => same[index] ?? faces.map(() => undefined));

  // Match the new and old rows that share the most faces first, so that a meld keeps its own tiles.
  const pairs = rows.flatMap((row, index) =>
    same[index] ? [] : oldRows.map((oldRow) => ({ row, faces: table[index], oldRow })),
  );
  /** @param {(typeof pairs)[0]} pair */
  const overlap = ({ row, faces, oldRow }) => {
    const copy = [...oldRow];
    return faces.filter((face, place) => !row[place] && takeFace(copy, face)).length;
  };
  for (let pair = maxBy(pairs, overlap); pair; pair = maxBy(pairs, overlap)) {
    for (const [place, face] of pair.faces.entries())
      pair.row[place] ??= takeFace(pair.oldRow, face);
  }

  // A tile that was face down in another player's draft keeps its id, and so turns over in place.
  /** @param {(Tile | undefined)[]} row @param {number} index @param {string} face */
  const turnOver = (row, index, face) => {
    const source = unmatched.findIndex((old) => row.some((tile) => tile && holds(old.tiles, tile)));
    const hidden = oldRows.find((oldRow) => oldRow.length === table[index].length) ?? [];
    const tile = takeFace(oldRows[source] ?? hidden, FACE_DOWN);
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
 * Rows that lie where their tiles lay in `before`. One made of odd tiles from other rows gets no
 * spot, and the layout finds it one.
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

/** The row that holds the most of these tiles. @param {Tile[]} tiles @param {Row[]} rows */
export function sourceOf(tiles, rows) {
  return maxBy(rows, (row) => shared(tiles, row.tiles).length);
}

/** The new row that kept the most of an old one. @param {Row} row @param {Tile[][]} rows */
function successorOf(row, rows) {
  return maxBy(rows, (tiles) => shared(row.tiles, tiles).length);
}
