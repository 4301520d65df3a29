/** Fingers and mice: tap then tap, drag, and hold to choose a tile with its neighbours. */

import { Drag } from "./drag.js";
import { holds, without } from "./faces.js";

/** @import { Board } from "./board.js" */

// Older hands are slow and not steady. Tiles follow a press that moves DRAG_PX, but it still counts
// as a tap if it stays within WOBBLE_PX. One that stays still for HOLD_MS is a hold.
const DRAG_PX = 8;
export const WOBBLE_PX = 18;
const HOLD_MS = 800;

/** @param {Board} board */
export function listenToPointers(board) {
  for (const { element } of [board.view.tableView, board.view.rackView]) {
    element.addEventListener("pointerdown", (event) => {
      if (event.isPrimary && !event.button && !isOnRail(event)) press(board, event);
    });
    // A phone sends no click after a slow tap, so `press` handles every tap of a pointer. The click
    // listener is left with the clicks that keys and screen readers make.
    let pressed = false;
    element.addEventListener("pointerup", () => {
      pressed = true;
    });
    element.addEventListener("click", (event) => {
      const byPointer = pressed && event.detail > 0;
      pressed = false;
      if (byPointer || isOnRail(event)) return;
      const box = /** @type {Element} */ (event.target).getBoundingClientRect();
      tap(board, event, box.left + box.width / 2, box.top + box.height / 2);
    });
    // Chrome takes a quick drag for a fling, and would spend the next tap on stopping it.
    element.addEventListener(
      "touchmove",
      (event) => {
        if (grip(board, event.target)) event.preventDefault();
      },
      { passive: false },
    );
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

/** @param {Event} event */
const isOnRail = ({ target }) => /** @type {Element} */ (target).closest(".rail");

/**
 * The tile that a press on this element takes hold of, and those that come with it.
 * @param {Board} board
 * @param {EventTarget | null} node
 */
function grip(board, node) {
  const meld = board.view.rackView.meldAt(node);
  if (meld) return { tile: meld[meld.length >> 1], meld };
  const tile = board.view.tileAt(node);
  return tile && board.canLift(tile) ? { tile } : undefined;
}

/**
 * Follow a press until it turns out to be a tap, a hold or a drag.
 * @param {Board} board
 * @param {PointerEvent} down
 */
function press(board, down) {
  const { tile, meld } = grip(board, down.target) ?? {};
  /** @type {Drag | undefined} */
  let drag;
  let farthest = 0;
  let held = false;

  const signal = board.touch.begin((up) => {
    if (farthest > WOBBLE_PX) drag?.drop(up);
    else if (!held) tap(board, down, down.clientX, down.clientY);
  });
  const hold = setTimeout(() => {
    if (!tile || meld) return;
    held = true;
    board.selectAround(tile);
  }, HOLD_MS);
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== down.pointerId) return;
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    farthest = Math.max(farthest, distance);
    if (tile && !drag && distance > DRAG_PX) {
      clearTimeout(hold);
      const tiles = meld ?? (holds(board.selected, tile) ? board.selected : [tile]);
      drag = new Drag(board, tiles, tile, down.pointerType === "mouse");
    }
    drag?.moveTo(event);
  };
  addEventListener("pointermove", move, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(hold);
    drag?.end();
  });
}

/**
 * A tap on a tile selects or deselects it if it is on the rack, if all selected tiles are in its
 * meld, or if Shift is down. A tap on a handle lays its meld. Any other tap moves the selected
 * tiles to where it fell.
 * @param {Board} board
 * @param {MouseEvent} event
 * @param {number} x
 * @param {number} y
 */
function tap(board, { target, shiftKey }, x, y) {
  const { view, selected } = board;
  const meld = view.rackView.meldAt(target);
  if (meld) return board.layNew(meld);
  const tile = view.tileAt(target);
  const row = view.tableView.layout.rows.find((row) => tile && holds(row.tiles, tile));
  const elsewhere = row && without(selected, row.tiles).length;
  const area = view.tableView.element.contains(/** @type {Node} */ (target))
    ? view.tableView
    : view.rackView;
  if (tile && (shiftKey || !elsewhere || holds(selected, tile))) board.toggle(tile);
  else board.move(selected, area.dropTargetAt(x, y, selected).target);
}
