/**
 * Where rows lie on the felt, and how large the tiles are.
 *
 * A row stays where it was put and gives way only to a neighbour that needs its room. The table is
 * packed afresh, in the same order, only when that no longer fits.
 */

import { HIGHEST } from "./faces.js";

/** @import { Row, Spot } from "./faces.js" */
/** @typedef {Required<Row>} PlacedRow */
/** @typedef {{size: number, columns: number, lines: number, gap: number}} Room */
/**
 * @typedef {object} Layout
 * @property {PlacedRow[]} rows in reading order
 * @property {Spot} free room for a new meld, which there always is
 * @property {number} size a tile's width, in pixels
 * @property {number} lines
 * @property {boolean} scrolls
 */

/** From one line to the next, in tile widths. */
export const LINE = 1.6;
/** The width of the room kept for a new meld. */
export const FREE_WIDTH = 1.6;
/** Pixels beside a table that scrolls, where a finger never meets a tile. */
export const RAIL = 28;

// Few and far apart, so that the size seldom changes. A finger needs the last.
const SIZES = [54, 48, 42, 37, 33, 30, 28];
// Sums of gaps are not exact, and a row that just fits must not be turned away.
const ROUNDING = 1e-6;
// Gaps between rows, in tile widths. A row can grow by a tile into the first and move no neighbour.
const [ROOMY, CLEAR, TIGHT] = [1.5, 0.5, 0.28];

/**
 * @param {Row[]} rows
 * @param {number} width of the felt, in pixels
 * @param {number} height
 * @param {number} largest the largest tile width to consider
 * @returns {Layout}
 */
export function layOut(rows, width, height, largest) {
  const longest = Math.max(FREE_WIDTH, ...rows.map((row) => row.tiles.length));
  const smallest = Math.min(SIZES[SIZES.length - 1], Math.floor(width / longest));
  const sizes = SIZES.filter((size) => size <= Math.min(largest, width / longest));
  const rooms = [...sizes.filter((size) => size > smallest), smallest].map((size) => ({
    size,
    columns: width / size,
    lines: Math.floor(height / (size * LINE)),
    gap: size > smallest ? CLEAR : TIGHT,
  }));
  for (const [index, room] of rooms.entries()) {
    // Tiles one size smaller, each where it was, are easier to follow than a table packed afresh.
    const smaller = rooms[index + 1] ?? room;
    const layout =
      fit(rows, room, makeRoom) ?? fit(rows, smaller, makeRoom) ?? fit(rows, room, pack);
    if (layout) return { ...layout, scrolls: false };
  }

  const size = Math.min(smallest, Math.floor((width - RAIL) / longest));
  const room = { size, columns: (width - RAIL) / size, lines: 1, gap: TIGHT };
  while (!fit(rows, room, pack)) room.lines += 1;
  // One line of slack, or every move on a scrolling table would pack it afresh.
  const slack = { ...room, lines: room.lines + 1 };
  const layout = /** @type {Layout} */ (fit(rows, slack, makeRoom) ?? fit(rows, room, pack));
  const last = Math.max(layout.free.line, ...layout.rows.map((row) => row.spot.line));
  return { ...layout, lines: last + 1, scrolls: true };
}

/**
 * Arrange the rows that have a spot, give each other row the first hole that takes it, and find
 * one more for a new meld.
 * @param {Row[]} rows
 * @param {Room} room
 * @param {(rows: PlacedRow[], room: Room) => PlacedRow[]} arrange
 */
function fit(rows, room, arrange) {
  const spotted = /** @type {PlacedRow[]} */ (rows.filter((row) => row.spot));
  const placed = arrange(spotted.sort(readingOrder), room);
  if (placed.some((row) => row.spot.line >= room.lines)) return;
  const loose = rows.filter((row) => !row.spot);
  for (const gaps of [[ROOMY, room.gap], [room.gap]]) {
    const all = [...placed];
    /** @param {number} length */
    const find = (length) => gaps.map((gap) => hole(all, length, { ...room, gap })).find(Boolean);
    for (const row of loose) {
      const spot = find(row.tiles.length);
      if (spot) all.push({ ...row, spot });
      all.sort(readingOrder);
    }
    const free = find(3) ?? find(FREE_WIDTH);
    if (free && all.length === rows.length)
      return { rows: all, free, size: room.size, lines: room.lines };
  }
}

/**
 * @param {PlacedRow[]} rows in reading order
 * @param {number} length
 * @param {Room} room
 */
function hole(rows, length, { columns, lines, gap }) {
  for (let line = 0; line < lines; line += 1) {
    let x = gap === ROOMY && columns > HIGHEST + 2 ? 1 : 0;
    for (const { spot, tiles } of rows.filter((row) => row.spot.line === line)) {
      if (x + length + gap <= spot.x + ROUNDING) return { line, x };
      x = spot.x + tiles.length + gap;
    }
    if (x + length <= columns + ROUNDING) return { line, x };
  }
}

/**
 * Keep each row as near its spot as its neighbours allow. What a line cannot hold starts the next.
 * @param {PlacedRow[]} rows
 * @param {Room} room
 */
function makeRoom(rows, { columns, gap }) {
  /** @param {Row[]} rows */
  const span = (rows) => rows.reduce((sum, row) => sum + row.tiles.length + gap, -gap);
  /** @type {PlacedRow[]} */
  const result = [];
  let waiting = rows;
  for (let line = 0; waiting.length; line += 1) {
    const due = waiting.filter((row) => row.spot.line <= line);
    while (due.length > 1 && span(due) > columns + ROUNDING) due.pop();
    waiting = waiting.slice(due.length);
    let from = 0;
    for (const [index, row] of due.entries()) {
      const wanted = row.spot.line === line ? row.spot.x : 0;
      const x = Math.max(from, Math.min(wanted, columns - span(due.slice(index))));
      result.push({ ...row, spot: { line, x } });
      from = x + row.tiles.length + gap;
    }
  }
  return result;
}

/**
 * @param {Row[]} rows
 * @param {Room} room
 */
function pack(rows, { columns, gap }) {
  let [line, x] = [0, 0];
  return rows.map((row) => {
    if (x && x + row.tiles.length > columns) [line, x] = [line + 1, 0];
    const spot = { line, x };
    x += row.tiles.length + gap;
    return { ...row, spot };
  });
}

/** @param {PlacedRow} a @param {PlacedRow} b */
function readingOrder(a, b) {
  return a.spot.line - b.spot.line || a.spot.x - b.spot.x;
}
