/** A plan is a draft made while another plays. This carries it over to their new table. */

import { facesOf, holds, rowKey, shared, tilesOf, without } from "./faces.js";
import { belongTogether, drop } from "./melds.js";
import { keepSpots, sourceOf } from "./tracking.js";

/** @import { Row, Tile } from "./faces.js" */

/**
 * The new table with each part of the plan that still holds: its rack tiles are still in `hand`,
 * and the melds that it uses are whole, or were only added to in a way that suits it.
 * @param {Row[]} plan
 * @param {Row[]} before the table that the plan was made on
 * @param {Row[]} after
 * @param {Tile[]} hand
 */
export function carryOver(plan, before, after, hand) {
  let rows = after;
  for (const part of parts(plan, before)) {
    const uses = before.filter((row) => shared(row.tiles, tilesOf(part)).length);
    if (without(tilesOf(part), [...tilesOf(uses), ...hand]).length) continue;
    const successors = uses.map((row) => sourceOf(row.tiles, rows));
    const kept = adapt(part, uses, successors);
    if (kept) rows = [...rows.filter((row) => !successors.includes(row)), ...kept];
  }
  return keepSpots(
    plan,
    rows.map((row) => row.tiles),
  );
}

/**
 * The plan's changed rows, in sets that share no old meld and so can each be kept or dropped.
 * @param {Row[]} plan
 * @param {Row[]} before
 */
function parts(plan, before) {
  /** @param {Row} row */
  const unchanged = (row) => {
    const old = sourceOf(row.tiles, before)?.tiles ?? [];
    return !without(row.tiles, old).length && rowKey(facesOf(old)) === rowKey(facesOf(row.tiles));
  };
  let sets = plan.filter((row) => !unchanged(row)).map((row) => [row]);
  for (const old of before) {
    const users = sets.filter((set) => shared(old.tiles, tilesOf(set)).length);
    if (users.length > 1) sets = [...sets.filter((set) => !users.includes(set)), users.flat()];
  }
  return sets;
}

/**
 * A part of the plan with the tiles that others have added to its melds, if they still fit.
 * @param {Row[]} part
 * @param {Row[]} uses the old melds that it draws on
 * @param {(Row | undefined)[]} successors what became of each
 */
function adapt(part, uses, successors) {
  let rows = part;
  for (const [index, old] of uses.entries()) {
    const successor = successors[index];
    if (!successor || without(old.tiles, successor.tiles).length) return;
    const added = without(successor.tiles, tilesOf(rows));
    for (const tile of added) {
      const side = holds(old.tiles, successor.tiles[0]) ? "right" : "left";
      const grown = rows
        .filter((row) => shared(row.tiles, successor.tiles).length > 1)
        .map((row) => ({ row, pieces: drop(row.tiles, [tile], side) }))
        .find(({ pieces }) => pieces.length === 1 && belongTogether(pieces[0]));
      if (!grown) return;
      rows = rows.map((row) => (row === grown.row ? { tiles: grown.pieces[0] } : row));
    }
  }
  return rows;
}
