/** Copies of the held tiles follow the pointer. The tiles themselves stay put until the drop. */

import { h } from "../lib/dom.js";
import { tileElement } from "./tiles.js";

/** @import { Board } from "./board.js" */
/** @import { Target } from "./draft.js" */
/** @import { Tile } from "./faces.js" */

// How long a drag must rest at the edge of a long table to scroll it. Crossing the edge must not.
const DWELL_MS = 300;
const SCROLL_PX_PER_MS = 0.3;

export class Drag {
  #x = 0;
  #y = 0;
  #frame = 0;
  #lastTick = 0;
  #atEdgeMs = 0;
  // On a layer of its own: outlining the target itself would repaint every tile on the table.
  #marker = h("div", { class: "drop-marker" });

  /**
   * @param {Board} board
   * @param {Tile[]} tiles
   * @param {Tile} grabbed
   * @param {boolean} byMouse
   */
  constructor(board, tiles, grabbed, byMouse) {
    this.board = board;
    this.tiles = tiles;
    this.copies = tiles.map((tile) => tileElement(tile.face));
    const look = `ghost ${byMouse ? "" : "raised"}`;
    this.ghost = h("div", { class: look }, h("div", {}, this.copies));
    // One element to add and remove: taking one from between two others restyles the whole page.
    this.layer = h("div", { class: "drag-layer", "aria-hidden": true }, this.#marker, this.ghost);
    const { style } = this.ghost;
    style.setProperty("--tile", `${board.view.nodeOf(grabbed).offsetWidth}px`);
    style.setProperty("--grabbed", String(tiles.findIndex(({ id }) => id === grabbed.id)));
    (board.view.tableView.element.closest("dialog") ?? document.body).append(this.layer);
    this.originals = tiles.map(board.view.nodeOf);
    this.#showLifted(true);
    this.#frame = requestAnimationFrame(this.#tick);
  }

  /** @param {PointerEvent} event */
  moveTo(event) {
    [this.#x, this.#y] = [event.clientX, event.clientY];
  }

  /** @param {PointerEvent} event */
  drop(event) {
    this.moveTo(event);
    const { target, node } = this.#dropTargetAt();
    const boxes = this.copies.map((copy) => copy.getBoundingClientRect());
    const starts = new Map(this.tiles.map((tile, index) => [tile.id, boxes[index]]));
    if (node && !target) {
      this.board.select(this.tiles);
      this.board.dispatchEvent(new CustomEvent("zone", { detail: node }));
    }
    this.board.move(this.tiles, target, starts);
  }

  end() {
    cancelAnimationFrame(this.#frame);
    this.layer.remove();
    this.#showLifted(false);
  }

  /** @param {boolean} lifted */
  #showLifted(lifted) {
    const { view, mode } = this.board;
    for (const node of this.originals) node.classList.toggle("lifted", lifted);
    view.tableView.element.classList.toggle("dragging", lifted && mode === "play");
  }

  /** @param {number} now */
  #tick = (now) => {
    const { tableView } = this.board.view;
    const elapsed = now - (this.#lastTick || now);
    const edge = tableView.edgeAt(this.#x, this.#y);
    this.#lastTick = now;
    this.#atEdgeMs = edge ? this.#atEdgeMs + elapsed : 0;
    if (this.#atEdgeMs > DWELL_MS) tableView.scroll(edge * elapsed * SCROLL_PX_PER_MS);

    const { target, node } = this.#dropTargetAt();
    const onRow = target && "onto" in target;
    this.#mark(node, onRow ? target.side : "here");
    this.ghost.classList.toggle("aiming", Boolean(onRow));
    this.ghost.style.transform = `translate(${this.#x}px, ${this.#y}px)`;
    this.#frame = requestAnimationFrame(this.#tick);
  };

  /** @param {HTMLElement | undefined} node @param {string} side */
  #mark(node, side) {
    const { style, dataset } = this.#marker;
    const box = node?.getBoundingClientRect();
    style.opacity = box ? "1" : "0";
    if (!box) return;
    const { x, y, width, height } = box;
    Object.assign(style, {
      translate: `${x}px ${y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    dataset.side = side;
  }

  /** @returns {{target?: Target, node?: HTMLElement}} */
  #dropTargetAt() {
    const [x, y] = [this.#x, this.#y];
    const { tableView, rackView } = this.board.view;
    /** @param {Element} element */
    const isOver = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return x >= left && x <= right && y >= top && y <= bottom;
    };
    const zone = this.board.zones.find(isOver);
    if (zone) return { node: zone };
    if (isOver(rackView.element)) return rackView.dropTargetAt(x, y);
    return isOver(tableView.element) && this.board.mode === "play"
      ? tableView.dropTargetAt(x, y, this.tiles)
      : {};
  }
}
