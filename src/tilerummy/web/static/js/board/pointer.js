/** Fingers and mice: tap then tap, drag, and hold to take a tile with its neighbours. */

import { h } from "../lib/dom.js";
import { holds, without } from "./faces.js";
import { tileElement } from "./tiles.js";

/** @import { Board } from "./board.js" */
/** @import { Target } from "./draft.js" */
/** @import { Tile } from "./faces.js" */

// A tap may wander this far, in pixels. Older hands are not steady.
const SLOP = 9;
const HOLD_MS = 550;

/** @param {Board} board */
export function listenToPointers(board) {
  const { felt, shelf } = board.view;
  // A drag or a hold ends in a click, which must not count as a tap.
  let spent = false;

  for (const { element } of [felt, shelf]) {
    element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button) return;
      spent = false;
      const tile = board.view.tileAt(event.target);
      if (tile && board.canLift(tile)) {
        press(board, tile, event, () => {
          spent = true;
        });
      } else board.touch.begin();
    });
    element.addEventListener("click", (event) => {
      const pressed = /** @type {HTMLElement} */ (event.target);
      if ((spent && event.detail) || pressed.closest(".rail")) return;
      // Keys and screen readers click with no position.
      const box = pressed.getBoundingClientRect();
      const [x, y] = event.detail
        ? [event.clientX, event.clientY]
        : [box.left + box.width / 2, box.top + box.height / 2];
      const area = element === felt.element ? felt : shelf;
      const { target } = area.aim(x, y, board.selected);
      tap(board, board.view.tileAt(pressed), target, event.shiftKey || event.ctrlKey);
    });
    // Chrome takes a quick drag for a fling, and would spend the next tap on stopping it.
    element.addEventListener("touchmove", (event) => spent && event.preventDefault(), {
      passive: false,
    });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

/**
 * A tap on the rack, or on the meld from which all chosen tiles come, chooses. Any other puts the
 * chosen tiles there.
 * @param {Board} board
 * @param {Tile | undefined} tile
 * @param {Target} target
 * @param {boolean} adding
 */
function tap(board, tile, target, adding) {
  const row = board.view.felt.layout.rows.find((row) => tile && holds(row.tiles, tile));
  const elsewhere = row && without(board.selected, row.tiles).length;
  if (tile && (adding || !elsewhere || holds(board.selected, tile))) board.toggle(tile);
  else board.move(board.selected, target);
}

/**
 * @param {Board} board
 * @param {Tile} tile
 * @param {PointerEvent} down
 * @param {() => void} spend called once the press is more than a tap
 */
function press(board, tile, down, spend) {
  /** @type {Drag | undefined} */
  let drag;
  const signal = board.touch.begin((event) => drag?.drop(event));
  const hold = setTimeout(() => {
    spend();
    board.selectAround(tile);
  }, HOLD_MS);
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== down.pointerId) return;
    if (!drag && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP) {
      clearTimeout(hold);
      spend();
      const tiles = holds(board.selected, tile) ? board.selected : [tile];
      drag = new Drag(board, tiles, tile, down.pointerType === "mouse");
    }
    drag?.follow(event);
  };
  addEventListener("pointermove", move, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(hold);
    drag?.end();
  });
}

/** Copies of the held tiles follow the pointer. The tiles themselves stay put until the drop. */
class Drag {
  #x = 0;
  #y = 0;
  #frame = 0;
  /** @type {HTMLElement | undefined} */
  #lit;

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
    this.ghost = h("div", { class: look, "aria-hidden": true }, h("div", {}, this.copies));
    const { style } = this.ghost;
    style.setProperty("--tile", `${board.view.nodeOf(grabbed).offsetWidth}px`);
    style.setProperty("--grabbed", String(tiles.findIndex(({ id }) => id === grabbed.id)));
    (board.view.felt.element.closest("dialog") ?? document.body).append(this.ghost);
    this.originals = tiles.map(board.view.nodeOf);
    this.#showLifted(true);
    this.#frame = requestAnimationFrame(this.#tick);
  }

  /** @param {PointerEvent} event */
  follow(event) {
    [this.#x, this.#y] = [event.clientX, event.clientY];
  }

  /** @param {PointerEvent} event */
  drop(event) {
    this.follow(event);
    const { target, node } = this.#aim();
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
    this.#lit?.removeAttribute("data-aim");
    this.ghost.remove();
    this.#showLifted(false);
  }

  /** @param {boolean} lifted */
  #showLifted(lifted) {
    const { view, mode } = this.board;
    for (const node of this.originals) node.classList.toggle("lifted", lifted);
    view.felt.element.classList.toggle("dragging", lifted && mode === "play");
  }

  #tick = () => {
    this.board.view.felt.scrollToward(this.#x, this.#y);
    const { target, node } = this.#aim();
    const onRow = target && "onto" in target;
    const aim = onRow ? target.side : "here";
    if (node !== this.#lit) this.#lit?.removeAttribute("data-aim");
    if (node && node.dataset.aim !== aim) node.dataset.aim = aim;
    this.#lit = node;
    this.ghost.classList.toggle("aiming", Boolean(onRow));
    this.ghost.style.transform = `translate(${this.#x}px, ${this.#y}px)`;
    this.#frame = requestAnimationFrame(this.#tick);
  };

  /** @returns {{target?: Target, node?: HTMLElement}} */
  #aim() {
    const [x, y] = [this.#x, this.#y];
    const { felt, shelf } = this.board.view;
    /** @param {Element} element */
    const isOver = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return x >= left && x <= right && y >= top && y <= bottom;
    };
    const zone = this.board.zones.find(isOver);
    if (zone) return { node: zone };
    if (isOver(shelf.element)) return shelf.aim(x, y);
    return isOver(felt.element) && this.board.mode === "play" ? felt.aim(x, y, this.tiles) : {};
  }
}
