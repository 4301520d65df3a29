/** Pass-and-play: between turns the device holds no rack, until the next player asks for theirs. */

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
  page.addEventListener("received", () => {
    const { latest } = page;
    if (!latest || latest.you.seats.length < 2 || latest.you.seat === null) return;
    if (latest.you.seat !== seatToPlay(latest)) page.send({ type: "look", seat: null });
  });

  /** @type {{seat: number, dialog: HTMLDialogElement} | null} */
  let cover = null;
  follow(page, (state) => {
    const seat = seatToPlay(state);
    const covered = state.you.seats.length > 1 && (seat === null || seat !== state.you.seat);
    // States that were sent before the server heard of the cover still hold the last rack.
    document.body.classList.toggle("covered", covered);
    const awaited = covered ? seat : null;
    if (awaited === (cover?.seat ?? null)) return;
    cover?.dialog.close();
    cover = awaited === null ? null : { seat: awaited, dialog: openCover(page, state, awaited) };
  });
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
