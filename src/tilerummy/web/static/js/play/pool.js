/** The face-down stacks and the face-up discards. */

import { FACE_DOWN, sortedFaces } from "../board/faces.js";
import { fly } from "../board/motion.js";
import { tileElement, tileName, tilesElement } from "../board/tiles.js";
import { COLOURS, JOKER } from "../constants.js";
import { openDialog } from "../lib/dialogs.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";

/** @import { RoundInfo, Rules } from "../protocol.js" */

// One turn each of four players. Small screens show fewer.
const LATEST = 4;

/** @param {number} stack */
export const stackElement = (stack) => /** @type {HTMLElement} */ (byId("stacks").children[stack]);

/**
 * @param {{
 *   round: Pick<RoundInfo, "stack_sizes" | "discards"> | null,
 *   rules: Pick<Rules, "discard">,
 * }} state
 */
export function drawPool({ round, rules }) {
  if (!round) return;
  const stacks = byId("stacks");
  if (stacks.children.length !== round.stack_sizes.length) {
    const made = round.stack_sizes.map((_size, stack) =>
      h("button", { type: "button", class: "pile", value: stack }, tileElement(FACE_DOWN)),
    );
    fill(stacks, made);
  }
  // Any stack is as good as another, so one Tab stop serves, and the arrows reach the rest.
  const first = round.stack_sizes.findIndex(Boolean);
  for (const [stack, size] of round.stack_sizes.entries()) {
    const pile = stackElement(stack);
    const label = ngettext(
      "Draw from a stack of {count} tile",
      "Draw from a stack of {count} tiles",
      size,
    );
    Object.assign(pile, { hidden: !size, tabIndex: stack === first ? 0 : -1 });
    pile.setAttribute("aria-label", label);
    pile.style.setProperty("--height", String(size));
  }
  const left = round.stack_sizes.reduce((sum, size) => sum + size);
  stacks.dataset.caption = left
    ? ngettext("{count} tile to draw", "{count} tiles to draw", left)
    : _("No tiles left to draw");

  const { discards } = round;
  const last = discards.at(-1);
  const pile = byId("discards");
  pile.hidden = !rules.discard;
  pile.dataset.caption = _("Discards: {count}", { count: discards.length });
  const latest = last ? _("The latest is {tile}.", { tile: tileName(last) }) : "";
  pile.setAttribute("aria-label", `${pile.dataset.caption}. ${latest}`);
  if (pile.dataset.count !== String(discards.length)) {
    fill(pile, discards.slice(-LATEST).map(tileElement));
    pile.dataset.count = String(discards.length);
  }
}

/** @param {KeyboardEvent} event */
export function stepBetweenStacks({ key, target }) {
  const piles = /** @type {HTMLElement[]} */ ([
    ...byId("stacks").querySelectorAll(".pile:not([hidden])"),
  ]);
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (step) piles[piles.indexOf(/** @type {HTMLElement} */ (target)) + step]?.focus();
}

/** @param {string[]} discards */
export function showDiscards(discards) {
  const lines = [...COLOURS, JOKER]
    .map((colour) => sortedFaces(discards).filter((face) => face[0] === colour))
    .filter((faces) => faces.length)
    .map(tilesElement);
  const note = lines.length ? _("These tiles are out of play.") : _("Nothing has been discarded.");
  openDialog(_("Discards"), [h("p", { class: "muted" }, note), ...lines], {
    look: "wide small-tiles",
  });
}

/**
 * Fly a face-down tile from a stack to a player.
 * @param {number} stack
 * @param {Element} chip
 * @param {number} duration
 */
export async function flyDraw(stack, chip, duration) {
  const tile = tileElement(FACE_DOWN);
  const { left, top, width } = chip.getBoundingClientRect();
  const courier = h("div", { class: "courier", "aria-hidden": true }, tile);
  Object.assign(courier.style, { left: `${left + width / 2}px`, top: `${top}px` });
  document.body.append(courier);
  await fly(tile, stackElement(stack).getBoundingClientRect(), { duration });
  courier.remove();
}

/**
 * Fly the latest discard in.
 * @param {DOMRect} from
 * @param {number} [duration]
 */
export function flyDiscard(from, duration) {
  const tile = /** @type {HTMLElement} */ (byId("discards").lastElementChild);
  const width = tile.offsetWidth;
  const start = new DOMRect(from.x + (from.width - width) / 2, from.y, width, from.height);
  return fly(tile, start, { duration });
}
