/** The face-down stacks and the face-up discards. */

import { FACE_DOWN, sortedFaces } from "../board/faces.js";
import { fly } from "../board/motion.js";
import { tileElement, tileName, tilesElement } from "../board/tiles.js";
import { COLOURS, JOKER } from "../constants.js";
import { openDialog } from "../lib/dialogs.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";

/** @import { GameEvent, RoundInfo, Rules } from "../protocol.js" */

// One turn each of four players. Small screens show fewer.
const LATEST = 4;
// Another player's discard is first shown beside their name, this much larger.
const SHOWN_LARGER = 1.4;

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
  const pile = byId("discards");
  pile.hidden = !rules.discard;
  labelDiscards(discards);
  if (pile.dataset.count !== String(discards.length)) {
    fill(pile, discards.slice(-LATEST).map(tileElement));
    for (const tile of pile.children) tile.setAttribute("aria-hidden", "true");
    pile.dataset.count = String(discards.length);
  }
}

/**
 * Say what a tap on the discards does: it shows them all, or throws the chosen tile.
 * @param {string[]} discards
 * @param {string} [chosen]
 */
export function labelDiscards(discards, chosen) {
  const pile = byId("discards");
  const last = discards.at(-1);
  const count = _("Discards: {count}", { count: discards.length });
  const latest = last
    ? _("The latest is {tile}.", { tile: tileName(last) })
    : _("Nothing has been discarded.");
  // The caption is the button's name too, so that voice control knows it by what is on the screen.
  pile.dataset.caption = chosen ? _("Throw here") : count;
  pile.title = chosen ? _("Discard {tile}", { tile: tileName(chosen) }) : latest;
}

/**
 * Mark the tiles that others have discarded since this seat last did.
 * @param {GameEvent[]} events
 * @param {number | null} seat
 */
export function markDiscards(events, seat) {
  const throwers = events.filter(({ type }) => type === "discarded").map((event) => event.seat);
  const fresh = seat === null ? 1 : throwers.length - 1 - throwers.lastIndexOf(seat);
  for (const [age, tile] of [...byId("discards").children].reverse().entries()) {
    tile.classList.toggle("marked", age < fresh);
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
 * @param {number} [shownMs] how long it first waits under `from`, enlarged
 */
export function flyDiscard(from, shownMs = 0) {
  const tile = /** @type {HTMLElement} */ (byId("discards").lastElementChild);
  const width = tile.offsetWidth * (shownMs ? SHOWN_LARGER : 1);
  const top = shownMs ? from.bottom + tile.offsetHeight / 4 : from.y;
  const start = new DOMRect(from.x + (from.width - width) / 2, top, width, from.height);
  return fly(tile, start, { delay: shownMs });
}
