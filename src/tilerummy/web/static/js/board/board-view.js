/** Draws a table and a rack, with one lasting element for each tile, and flies those that move. */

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
  /** @type {Map<number, {tile: Tile, node: HTMLElement, address: string}>} */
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
      address: "",
    };
    this.#shown.set(tile.id, { ...shown, tile });
    if (shown.node.dataset.face !== tile.face) paint(shown.node, tile.face);
    return shown.node;
  };

  /** @param {EventTarget | null} node */
  tileAt(node) {
    return [...this.#shown.values()].find((shown) => shown.node === node)?.tile;
  }

  /** Have these tiles arrive anew when they are next drawn. @param {Tile[]} tiles */
  forget(tiles) {
    for (const { id } of tiles) this.#shown.delete(id);
  }

  /**
   * Draw the rows that the felt has measured, and these places. Resolves when all have landed.
   * @param {Places} places
   * @param {Motion} motion
   */
  draw(places, { queue = [], pace = 0, from, starts = new Map(), landed, still }) {
    const { rows, size } = this.tableView.layout;
    const addresses = new Map([
      ...rows.flatMap(({ tiles, spot }) =>
        tiles.map(({ id }, place) => pair(id, `${spot.line} ${spot.x + place} ${size}`)),
      ),
      ...places.flatMap((tile, place) => (tile ? [pair(tile.id, String(place))] : [])),
    ]);
    const tiles = [...tilesOf(rows), ...places.filter((tile) => tile !== null)];
    const movers = tiles
      .filter(({ id }) => starts.has(id) || this.#shown.get(id)?.address !== addresses.get(id))
      .map((tile) => {
        const node = this.#shown.get(tile.id)?.node;
        return { tile, start: starts.get(tile.id) ?? node?.getBoundingClientRect() };
      });

    const focused = document.activeElement;
    this.tableView.draw(this.nodeOf);
    this.rackView.draw(places, this.nodeOf);
    for (const [id, shown] of this.#shown) {
      if (addresses.has(id)) shown.address = addresses.get(id) ?? "";
      else this.#shown.delete(id);
    }
    // An element loses the focus when it changes parents.
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (still) return Promise.resolve();

    const busy = rows.find((row) => queue.length && holds(row.tiles, queue[0]));
    if (busy) this.tableView.reveal(busy.spot);
    const origin = from?.getBoundingClientRect();
    for (const { tile } of movers) cancelFlight(this.nodeOf(tile));
    const ends = movers.map(({ tile }) => this.nodeOf(tile).getBoundingClientRect());
    const inLine = queue.filter(({ id }) => movers.some(({ tile }) => tile.id === id));
    const flights = movers.map(async ({ tile, start }, index) => {
      const turn = inLine.findIndex(({ id }) => id === tile.id);
      const to = ends[index];
      await fly(this.nodeOf(tile), start ?? origin ?? to, {
        to,
        delay: Math.max(0, turn) * pace,
        duration: turn < 0 ? FLIGHT_MS : Math.max(FLIGHT_MS, pace),
        arrives: !start,
      });
      if (turn >= 0) landed?.();
    });
    return Promise.all(flights).then(() => {});
  }
}

/** @param {number} id @param {string} address @returns {[number, string]} */
const pair = (id, address) => [id, address];
