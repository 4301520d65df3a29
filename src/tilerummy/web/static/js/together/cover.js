/** Pass-and-play: between turns the device holds no rack, until the next player asks for theirs. */

import { tileElement, tileName } from "../board/tiles.js";
import { openDialog } from "../lib/dialogs.js";
import { button, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seatName } from "../lib/seats.js";
import { follow } from "./people.js";
import { styled } from "./styles.js";

/** @import { Page } from "../play/page.js" */
/** @import { State } from "../protocol.js" */

/** @param {Page} page */
export async function install(page) {
  await styled;
  /** A turn that ends with a draw leaves its rack on show, until its player has seen the tile. */
  let lingering = false;
  /** @type {number | "drawn" | null} */
  let shownFor = null;
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  function putRackAway() {
    const { latest } = page;
    if (lingering || !latest || latest.you.seat === null) return;
    if (mustCover(latest)) page.send({ type: "look", seat: null });
  }

  function passOn() {
    lingering = false;
    putRackAway();
    if (page.state) draw(page.state);
  }

  /** @param {State} state */
  function draw(state) {
    const covered = mustCover(state);
    // States that were sent before the server heard of the cover still hold the last rack.
    document.body.classList.toggle("covered", covered && !lingering);
    const next = lingering ? "drawn" : seatToPlay(state);
    const due = covered ? next : null;
    if (due === shownFor) return;
    shownFor = due;
    dialog?.close();
    if (due === "drawn") dialog = openDrawn(state, passOn);
    else if (due !== null) dialog = openCover(page, state, due);
  }

  page.onMessage("state", (state) => {
    const { first, events, round, rules, you } = state;
    const drew = events.some(({ type, seat }) => type === "drew" && seat === you.seat);
    const endsTurn = drew && !rules.discard;
    lingering = (lingering || endsTurn) && !first && round?.phase !== "over" && mustCover(state);
    putRackAway();
  });
  follow(page, draw);
}

/**
 * Whether the device is shared, and is not showing the rack of the player whose turn it is.
 * @param {State} state
 */
function mustCover(state) {
  const seat = seatToPlay(state);
  return state.you.seats.length > 1 && (seat === null || seat !== state.you.seat);
}

/**
 * The seat whose turn it is, if its player is at this device.
 * @param {State} state
 */
function seatToPlay({ round, seats, you }) {
  if (!round || round.phase === "over" || seats[round.turn].resigned) return null;
  return you.seats.includes(round.turn) ? round.turn : null;
}

/**
 * @param {Page} page
 * @param {State} state
 * @param {number} seat
 */
function openCover(page, { seats }, seat) {
  const name = seatName(seats, seat);
  const show = button(_("Show my tiles"), () => page.send({ type: "look", seat }), "primary large");
  return openDialog(
    _("{name}, it is your turn", { name }),
    [
      h("p", {}, _("Pass the device on. Everyone else, look away.")),
      show,
      h("a", { class: "button quiet", href: "/" }, _("Leave for now")),
    ],
    { look: "cover", dismissible: false },
  );
}

/**
 * @param {State} state
 * @param {() => void} passOn
 */
function openDrawn({ you }, passOn) {
  const tile = you.rack[you.rack.length - 1];
  return openDialog(
    _("You drew {tile}.", { tile: tileName(tile) }),
    [tileElement(tile), button(_("Hide my tiles"), passOn, "primary large")],
    { look: "drawn", dismissible: false },
  );
}
