/** Draws a table and a rack, with one element for each tile id, and animates those that move. */

import { h } from "../lib/dom.js";
import { holds, tilesOf } from "./faces.js";
import { cancelFlight, FLIGHT_MS, fly } from "./motion.js";
import { RackView } from "./rack-view.js";
import { TableView } from "./table-view.js";
import { paint } from "./tiles.js";

/** @import { Tile } from "./faces.js" */
/** @import { Places } from "./rack.js" */
/**
 * @typedef {object} Motion
 * @property {Tile[]} [queue] tiles that set off one after another
 * @property {number} [pace] milliseconds between them
 * @property {Element} [from] where tiles that were not in view come from
 * @property {Map<number, DOMRect>} [starts] where dragged tiles were let go
 * @property {() => void} [landed] called as each tile of the queue lands
 * @property {boolean} [still] no flights at all
 */

export class BoardView {
  /** By id. @type {Map<number, {tile: Tile, node: HTMLElement, placeKey: string}>} */
  #shown = new Map();

  /** @param {HTMLElement} table @param {HTMLElement} rack */
  constructor(table, rack) {
    this.tableView = new TableView(table);
    this.rackView = new RackView(rack);
  }

  get tiles() {
    return [...this.#shown.values()].map(({ tile }) => tile);
  }

  get focusedArea() {
    return [this.tableView.element, this.rackView.element].find((area) =>
      area.contains(document.activeElement),
    );
  }

  /** @param {Tile} tile */
  nodeOf = (tile) => {
    const shown = this.#shown.get(tile.id) ?? {
      tile,
      node: h("button", { type: "button", class: "tile", tabindex: -1 }),
      placeKey: "",
    };
    this.#shown.set(tile.id, { ...shown, tile });
    if (shown.node.dataset.face !== tile.face) paint(shown.node, tile.face);
    return shown.node;
  };

  /** @param {EventTarget | null} node */
  tileAt(node) {
    return [...this.#shown.values()].find((shown) => shown.node === node)?.tile;
  }

  /** Drop these tiles' elements, so that they fly in when next drawn. @param {Tile[]} tiles */
  forget(tiles) {
    for (const { id } of tiles) this.#shown.delete(id);
  }

  /**
   * Draw the rows that `tableView` has measured, and these places. Resolves when all have landed.
   * @param {Places} places
   * @param {Motion} motion
   */
  draw(places, { queue = [], pace = 0, from, starts = new Map(), landed, still }) {
    const { rows, size } = this.tableView.layout;
    // A tile has moved if its key differs from the one with which it was last drawn.
    const placeKeys = new Map(places.map((tile, place) => [tile?.id, String(place)]));
    for (const { tiles, spot } of rows) {
      const { line, x } = spot;
      for (const [i, { id }] of tiles.entries()) placeKeys.set(id, `${line} ${x + i} ${size}`);
    }
    const tiles = [...tilesOf(rows), ...places.filter((tile) => tile !== null)];
    const movers = tiles
      .filter(({ id }) => starts.has(id) || this.#shown.get(id)?.placeKey !== placeKeys.get(id))
      .map((tile) => {
        const node = this.#shown.get(tile.id)?.node;
        return { tile, start: starts.get(tile.id) ?? node?.getBoundingClientRect() };
      });

    const focused = document.activeElement;
    this.tableView.draw(this.nodeOf);
    this.rackView.draw(places, this.nodeOf);
    for (const [id, shown] of this.#shown) {
      if (placeKeys.has(id)) shown.placeKey = placeKeys.get(id) ?? "";
      else this.#shown.delete(id);
    }
    // An element loses the focus when it changes parents.
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (still) return Promise.resolve();

    const firstMoved = rows.find((row) => queue.length && holds(row.tiles, queue[0]));
    if (firstMoved) this.tableView.reveal(firstMoved.spot);
    const origin = from?.getBoundingClientRect();
    for (const { tile } of movers) cancelFlight(this.nodeOf(tile));
    const ends = movers.map(({ tile }) => this.nodeOf(tile).getBoundingClientRect());
    const queued = queue.filter(({ id }) => movers.some(({ tile }) => tile.id === id));
    const flights = movers.map(async ({ tile, start }, index) => {
      const rank = queued.findIndex(({ id }) => id === tile.id);
      const to = ends[index];
      await fly(this.nodeOf(tile), start ?? origin ?? to, {
        to,
        delay: Math.max(0, rank) * pace,
        duration: rank < 0 ? FLIGHT_MS : Math.max(FLIGHT_MS, pace),
        arrives: !start,
      });
      if (rank >= 0) landed?.();
    });
    return Promise.all(flights).then(() => {});
  }
}
