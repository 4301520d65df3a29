/** The rack's part of the screen: a grid of places that always shows every tile. */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { resize, squeeze, used } from "./rack.js";

/** @import { Tile } from "./faces.js" */
/** @import { Places } from "./rack.js" */

const NARROWEST = 30;
// Enough for 14 tiles sorted into their colours, with gaps between.
const FEWEST_PLACES = 19;

/** The tile width that suits this screen, in pixels. */
export function comfortableSize() {
  return Math.max(NARROWEST + 1, Math.min(innerWidth / 10.9, innerHeight / 14, 56));
}

export class RackView {
  /** Lower it where a small rack will not grow, to leave the table more room. */
  fewestPlaces = FEWEST_PLACES;
  columns = 10;
  /** @type {HTMLElement[]} */
  cells = [];
  #grid = h("div", { class: "places" });
  #size = NARROWEST;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.classList.add("rack");
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", _("Your rack"));
    element.append(this.#grid);
  }

  /**
   * Choose the tile size and columns, and return `places` resized to fill whole lines.
   * @param {Places} places
   * @param {number} count the player's tiles, with those that may come back from the table
   */
  measure(places, count) {
    const width = this.#grid.offsetWidth || innerWidth;
    const fewest = Math.max(count + 1, this.fewestPlaces);
    const comfortable = Math.floor(width / comfortableSize());
    const columns = Math.max(
      1,
      fewest > 3 * comfortable ? Math.floor(width / NARROWEST) : comfortable,
    );
    const filled = (/** @type {number} */ needed) => Math.ceil(needed / columns) * columns;
    // When a phone is turned, close up wide gaps rather than give the rack another line.
    const turned = this.cells.length > 0 && columns !== this.columns;
    const kept = turned && used(places) > filled(fewest) ? squeeze(places) : places;
    this.columns = columns;
    this.#size = Math.floor(width / columns) - 2;
    return resize(kept, filled(Math.max(used(kept), fewest)));
  }

  /**
   * @param {Places} places
   * @param {(tile: Tile) => HTMLElement} nodeOf
   */
  draw(places, nodeOf) {
    this.element.style.setProperty("--tile", `${this.#size}px`);
    this.element.style.setProperty("--columns", String(this.columns));
    while (this.cells.length < places.length) {
      this.cells.push(this.#grid.appendChild(h("div", { class: "place" })));
    }
    for (const cell of this.cells.splice(places.length)) cell.remove();
    for (const [place, tile] of places.entries()) {
      const cell = this.cells[place];
      const node = tile ? nodeOf(tile) : (cell.querySelector(".gap") ?? gap(place));
      if (cell.firstChild !== node) cell.replaceChildren(node);
    }
  }

  /**
   * The place nearest to this point of the screen.
   * @param {number} x
   * @param {number} y
   */
  dropTargetAt(x, y) {
    const box = this.#grid.getBoundingClientRect();
    /** @param {number} share @param {number} count */
    const index = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const line = index((y - box.top) / box.height, this.cells.length / this.columns);
    const place = line * this.columns + index((x - box.left) / box.width, this.columns);
    return { target: { place }, node: this.cells[place] };
  }
}

/** @param {number} place */
function gap(place) {
  const label = _("Empty place {number}", { number: place + 1 });
  return h("button", { type: "button", class: "gap", tabindex: -1, "aria-label": label });
}
