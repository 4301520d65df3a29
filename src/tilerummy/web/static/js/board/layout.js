/**
 * Where rows lie on the felt, and how large the tiles are.
 *
 * A row stays where it was put and gives way only to a neighbour that needs its room. The table is
 * packed afresh, in the same order, only when that no longer fits.
 */

import { HIGHEST } from "./faces.js";

/** @import { Row, Spot } from "./faces.js" */
/** @typedef {Required<Row>} PlacedRow */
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
const TIGHT = 0.28;
// A row can grow by a tile into this gap without moving its neighbour.
const ROOMY = 1.4;

/**
 * @param {Row[]} rows
 * @param {number} width of the felt, in pixels
 * @param {number} height
 * @param {number} largest the largest tile width to consider
 * @returns {Layout}
 */
export function layOut(rows, width, height, largest) {
  const longest = Math.max(1, ...rows.map((row) => row.tiles.length));
  const smallest = Math.min(SIZES[SIZES.length - 1], Math.floor(width / longest));
  const sizes = SIZES.filter((size) => size <= largest && size > smallest);
  for (const size of [...sizes, smallest].filter((size) => size * longest <= width)) {
    const [columns, lines] = [width / size, Math.floor(height / (size * LINE))];
    const layout = fit(rows, columns, lines);
    if (layout) return { ...layout, size, lines, scrolls: false };
  }
  const size = Math.min(smallest, Math.floor((width - RAIL) / Math.min(longest, HIGHEST)));
  for (let lines = Math.max(1, Math.ceil(height / (size * LINE))); ; lines += 1) {
    // One line of slack, or every move on a scrolling table would pack it afresh.
    const columns = Math.max((width - RAIL) / size, longest, FREE_WIDTH);
    const layout = fit(rows, columns, lines) && fit(rows, columns, lines + 1);
    if (layout) {
      const last = Math.max(layout.free.line, ...layout.rows.map((row) => row.spot.line));
      return { ...layout, size, lines: last + 1, scrolls: true };
    }
  }
}

/**
 * @param {Row[]} rows
 * @param {number} columns
 * @param {number} lines
 */
function fit(rows, columns, lines) {
  const placed = /** @type {PlacedRow[]} */ (rows.filter((row) => row.spot)).sort(readingOrder);
  const loose = rows.filter((row) => !row.spot);
  const attempts = [
    () => makeRoom(placed, columns),
    () => pack(placed, columns, ROOMY / 2),
    () => pack(placed, columns, TIGHT),
  ];
  for (const attempt of attempts) {
    for (const gaps of [[ROOMY, ROOMY / 2, TIGHT], [TIGHT]]) {
      const layout = fillIn(attempt(), loose, columns, lines, gaps);
      if (layout) return layout;
    }
  }
}

/**
 * Give each loose row the first hole that takes it, and find one more for a new meld.
 * @param {PlacedRow[]} placed
 * @param {Row[]} loose
 * @param {number} columns
 * @param {number} lines
 * @param {number[]} gaps to keep from the neighbours, best first
 */
function fillIn(placed, loose, columns, lines, gaps) {
  if (placed.some((row) => row.spot.line >= lines)) return;
  const rows = [...placed];
  /** @param {number} length */
  const find = (length) => gaps.map((gap) => hole(rows, length, gap, columns, lines)).find(Boolean);
  for (const row of loose) {
    const spot = find(row.tiles.length);
    if (!spot) return;
    rows.push({ ...row, spot });
    rows.sort(readingOrder);
  }
  const free = find(3) ?? find(FREE_WIDTH);
  return free && { rows, free };
}

/**
 * @param {PlacedRow[]} rows in reading order
 * @param {number} length
 * @param {number} gap
 * @param {number} columns
 * @param {number} lines
 */
function hole(rows, length, gap, columns, lines) {
  for (let line = 0; line < lines; line += 1) {
    let x = gap === ROOMY && columns > HIGHEST + 2 ? 1 : 0;
    for (const { spot, tiles } of rows.filter((row) => row.spot.line === line)) {
      if (x + length + gap <= spot.x) return { line, x };
      x = spot.x + tiles.length + gap;
    }
    if (x + length <= columns) return { line, x };
  }
}

/**
 * Keep each row as near its spot as its neighbours allow. What a line cannot hold starts the next.
 * @param {PlacedRow[]} rows
 * @param {number} columns
 */
function makeRoom(rows, columns) {
  /** @type {PlacedRow[]} */
  const result = [];
  let waiting = rows;
  for (let line = 0; waiting.length; line += 1) {
    const due = waiting.filter((row) => row.spot.line <= line);
    while (due.length > 1 && span(due) > columns) due.pop();
    waiting = waiting.slice(due.length);
    let from = 0;
    for (const [index, row] of due.entries()) {
      const wanted = row.spot.line === line ? row.spot.x : 0;
      const x = Math.max(from, Math.min(wanted, columns - span(due.slice(index))));
      result.push({ ...row, spot: { line, x } });
      from = x + row.tiles.length + TIGHT;
    }
  }
  return result;
}

/**
 * @param {Row[]} rows
 * @param {number} columns
 * @param {number} gap
 */
function pack(rows, columns, gap) {
  let [line, x] = [0, 0];
  return rows.map((row) => {
    if (x && x + row.tiles.length > columns) [line, x] = [line + 1, 0];
    const spot = { line, x };
    x += row.tiles.length + gap;
    return { ...row, spot };
  });
}

/** @param {Row[]} rows */
function span(rows) {
  return rows.reduce((sum, row) => sum + row.tiles.length + TIGHT, -TIGHT);
}

/** @param {PlacedRow} a @param {PlacedRow} b */
function readingOrder(a, b) {
  return a.spot.line - b.spot.line || a.spot.x - b.spot.x;
}
