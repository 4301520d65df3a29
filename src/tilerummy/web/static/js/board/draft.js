/** The player's own copy of the table and the rack, with its undo history. No DOM. */

import { facesOf, holds, isJoker, sameTable, shared, takeFace, tilesOf, without } from "./faces.js";
import { jokersLock } from "./house-rules.js";
import { drop, take } from "./melds.js";
import { carryOver } from "./plan.js";
import { append, put, removeFrom } from "./rack.js";
import { join, nearest, setApart, sortedLayouts } from "./sorting.js";
import { keepSpots, moved, trackTiles } from "./tracking.js";

/** @import { Row, Spot, Tile } from "./faces.js" */
/** @import { Side } from "./melds.js" */
/** @import { Order, Places } from "./rack.js" */
/** @import { Opening } from "./rack-melds.js" */
/**
 * Where tiles can go: onto the row that holds a tile (`under` if right on it), to an empty spot,
 * or to a place on the rack.
 * @typedef {{onto: Tile, side: Side, under: boolean} | {spot: Spot} | {place: number}} Target
 */

/** @param {Row[]} rows */
const facesByRow = (rows) => rows.map((row) => facesOf(row.tiles));

/** Browsers keep drafts as JSON, so the fields are plain data and must keep their names. */
export class Draft {
  /** The table as it really is. @type {Row[]} */
  base = [];
  /** The table as the player has arranged it. @type {Row[]} */
  rows = [];
  /** @type {Row[][]} */
  past = [];
  /** @type {Row[][]} */
  future = [];
  /** The player's tiles, whether on the rack or in `rows`. @type {Tile[]} */
  hand = [];
  /** @type {Places} */
  places = [];
  /** The sort that the rack keeps, until the player arranges it by hand. @type {Order | null} */
  order = null;
  /** How many places a line had when the rack was last tidied. 0 calls for a fresh sort. */
  columns = 0;
  /** By tile id: the rack place that it left, and goes back to. @type {Record<number, number>} */
  homes = {};
  /** What others have moved, and what was just drawn. @type {Tile[]} */
  marked = [];
  lastId = 0;
  /** Tiles that wait at the end of the rack for `tidy` to place them. @type {Tile[]} */
  #arrivals = [];
  #rearranged = false;
  /** @type {{rows: Row[], base: Row[], differ: boolean} | undefined} */
  #compared;

  get table() {
    return facesByRow(this.rows);
  }

  get changed() {
    // Asked many times for each move. Rows are replaced and never altered, so the answer keeps.
    const { rows, base } = this;
    if (this.#compared?.rows !== rows || this.#compared.base !== base) {
      this.#compared = { rows, base, differ: !sameTable(this.table, facesByRow(base)) };
    }
    return this.#compared.differ;
  }

  /**
   * Whether a row holds most of the numbered tiles of a locked meld of the real table. Those must
   * stay together for the whole turn, even once the joker has been freed.
   * @param {Row} row
   */
  isLocked({ tiles }) {
    const locked = jokersLock ? this.base.filter((meld) => meld.tiles.some(isJoker)) : [];
    return locked.some((meld) => {
      const numbered = meld.tiles.filter((tile) => !isJoker(tile));
      return shared(numbered, tiles).length > numbered.length / 2;
    });
  }

  /** @param {string} face */
  newTile(face) {
    this.lastId += 1;
    return { id: this.lastId, face };
  }

  /**
   * Move tiles. Those of the table cannot go to the rack, and stay where they are.
   * @param {Tile[]} tiles
   * @param {Target} target
   */
  move(tiles, target) {
    if ("place" in target) {
      const own = shared(tiles, this.hand);
      const comesBack = shared(own, tilesOf(this.rows)).length > 0;
      if (comesBack) this.#change(this.#rowsWithout(own));
      // On a sorted rack, tiles from the table go to their own places.
      if (comesBack && this.order) return;
      const places = put(removeFrom(this.places, own), own, target.place);
      if (places.some((tile, place) => tile?.id !== this.places[place]?.id)) this.order = null;
      this.places = places;
      this.#arrivals = [];
      this.#rearranged = true;
      return;
    }
    if ("spot" in target) {
      const side = isJoker(tiles[0]) ? "left" : "right";
      const made = drop([], tiles, side).map((tiles) => ({ tiles, spot: target.spot }));
      this.#change([...this.#rowsWithout(tiles), ...made]);
      return;
    }
    const row = this.rows.find((row) => holds(row.tiles, target.onto));
    if (!row) return;
    const rest = without(row.tiles, tiles);
    const under = target.under ? rest.find(({ id }) => id === target.onto.id) : undefined;
    const pieces = keepSpots([row], drop(rest, tiles, target.side, under));
    const last = row.spot && { ...row.spot, x: row.spot.x + row.tiles.length };
    const made = pieces.map((piece, index) => ({ spot: index ? last : row.spot, ...piece }));
    this.#change([...this.#rowsWithout(tiles, row), ...made]);
  }

  /**
   * Make the draft this table, as one change that can be undone.
   * @param {string[][]} table
   */
  arrange(table) {
    const rack = without(this.hand, tilesOf(this.rows));
    this.#change(
      trackTiles(this.rows, table, (face) => takeFace(rack, face) ?? this.newTile(face)),
    );
  }

  /** @param {Order} order */
  sort(order) {
    this.order = order;
    this.columns = 0;
  }

  /**
   * Keep the chosen sort, or else put new tiles by their partners and set finished melds apart.
   * Tiles that leave move no others.
   * @param {number} columns
   * @param {Opening} [opening]
   */
  tidy(columns, opening) {
    const arrivals = shared(this.#arrivals, this.places);
    const isFresh = columns !== this.columns;
    if (this.order && (isFresh || arrivals.length)) {
      const layouts = sortedLayouts(this.places, this.order, columns, opening);
      this.places = isFresh ? layouts[0] : nearest(layouts, this.places);
      this.homes = {};
    } else if (arrivals.length || this.#rearranged) {
      let places = removeFrom(this.places, arrivals);
      for (const tile of arrivals) places = join(places, tile, columns);
      this.places = setApart(places, columns);
    }
    this.columns = columns;
    this.#arrivals = [];
    this.#rearranged = false;
  }

  undo() {
    this.#moveInHistory(this.past, this.future);
  }

  redo() {
    this.#moveInHistory(this.future, this.past);
  }

  /** Take everything back. This too can be undone. */
  reset() {
    if (this.changed) this.#change(this.base);
  }

  /**
   * The game has moved on. Keep the rack's order, and as much of the draft as still holds.
   * @param {string[][]} table
   * @param {string[]} rack
   * @param {Row[]} seen the rows on screen, which may be another player's draft
   * @param {Tile[]} chosen if one of two equal tiles has left the rack, it was the one in here
   * @returns {Tile[]} the tiles that others moved, and those new to the rack
   */
  advance(table, rack, seen, chosen) {
    const { base: before, rows: plan, changed } = this;
    const onRack = without(this.hand, tilesOf(plan));
    const keepFirst = [...shared(this.hand, tilesOf(plan)), ...without(onRack, chosen), ...chosen];
    const playedDraft = changed && this.hand.length > rack.length && sameTable(this.table, table);
    const held = playedDraft ? onRack : shared(keepFirst, this.hand);
    const hand = rack.map((face) => takeFace(held, face) ?? this.newTile(face));
    const drawn = without(hand, this.hand);
    const gone = without(this.hand, hand);
    this.hand = hand;

    const tableMoved = !sameTable(facesByRow(before), table);
    if (tableMoved) {
      const supply = (/** @type {string} */ face) => takeFace(gone, face) ?? this.newTile(face);
      this.base = playedDraft ? plan : trackTiles(changed ? before : seen, table, supply);
    }
    if (tableMoved || gone.length) {
      this.rows = changed && !playedDraft ? carryOver(plan, before, this.base, hand) : this.base;
      this.past = this.changed ? [this.base] : [];
      this.future = [];
    }
    this.#fillRack();
    return [...(playedDraft ? [] : moved(before, this.base)), ...drawn];
  }

  /**
   * Note where the layout has put the rows, so that they stay there.
   * @param {Row[]} rows
   */
  keepLayout(rows) {
    this.rows = rows;
    if (!this.changed) this.base = rows;
  }

  /** @param {Row[]} rows */
  #change(rows) {
    this.past.push(this.rows);
    this.future = [];
    this.rows = rows;
    this.#fillRack();
  }

  /** @param {Row[][]} from @param {Row[][]} to */
  #moveInHistory(from, to) {
    const rows = from.pop();
    if (!rows) return;
    to.push(this.rows);
    this.rows = rows;
    this.#fillRack();
  }

  /** @param {Tile[]} tiles @param {Row} [skipped] */
  #rowsWithout(tiles, skipped) {
    return this.rows
      .filter((row) => row !== skipped)
      .flatMap((row) =>
        take(row.tiles, tiles).map((piece) => {
          const shift = row.tiles.indexOf(piece[0]);
          return { tiles: piece, spot: row.spot && { ...row.spot, x: row.spot.x + shift } };
        }),
      );
  }

  /** Make the rack hold exactly those of the player's tiles that are not on the table. */
  #fillRack() {
    const belongOnRack = without(this.hand, tilesOf(this.rows));
    this.places = this.places.map((tile, place) => {
      if (!tile || holds(belongOnRack, tile)) return tile;
      this.homes[tile.id] = place;
      return null;
    });
    for (const tile of without(belongOnRack, this.places)) {
      const home = this.homes[tile.id];
      const hasHome = home < this.places.length;
      this.places = hasHome ? put(this.places, [tile], home) : append(this.places, tile);
      if (!hasHome) this.#arrivals.push(tile);
    }
  }
}
