/** The people at a table, in the lobby and in mid-game: who is here, and what can be done. */

import { confirmed, openDialog } from "../lib/dialogs.js";
import { h, iconButton } from "../lib/dom.js";
import { field, nameInput, submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { remember } from "../lib/preferences.js";
import { seatName } from "../lib/seats.js";
import { seatLabel } from "../pages/seat-rows.js";

/** @import { Page } from "../play/page.js" */
/** @import { SeatInfo, State } from "../protocol.js" */

/**
 * Why a seat is not being played by its owner, if it is not.
 * @param {SeatInfo} seat
 */
export function absence({ kind, present, minded, resigned }) {
  if (resigned) return _("resigned");
  if (minded) return _("a bot is playing");
  return kind === "person" && !present && _("away");
}

/**
 * A seat's name and notes, then a button to rename it if it is mine, or to free it if I am host.
 * @param {Page} page
 * @param {State} state
 * @param {number} seat
 */
export function person(page, { seats, you, status }, seat) {
  const info = seats[seat];
  const mine = you.seats.includes(seat);
  const name = seatName(seats, seat);
  const freeable = you.host && !mine && info.kind === "person" && !info.resigned;
  return [
    seatLabel(seats, seat, mine && _("on this device"), info.host && _("host"), absence(info)),
    mine &&
      iconButton("pencil", _("Rename {name}", { name }), () =>
        askName(page, seat, info.name, you.seats.length === 1),
      ),
    freeable &&
      status !== "finished" &&
      iconButton("close", _("Free the seat of {name}", { name }), () => free(page, seat, name)),
  ];
}

/**
 * Draw now, and again whenever the shown state changes.
 * @param {Page} page
 * @param {(state: State) => unknown} draw
 * @param {AbortSignal} [signal] stops it
 */
export function follow(page, draw, signal) {
  const update = () => page.state && draw(page.state);
  page.addEventListener("state", update, { signal });
  update();
}

/**
 * @param {Page} page
 * @param {number} seat
 * @param {string} current
 * @param {boolean} own whether it is the name of this device's only player
 */
function askName(page, seat, current, own) {
  const name = nameInput(current, { autofocus: true });
  const save = async () => {
    if (!(await page.command({ type: "rename", seat, name: name.value }))) return;
    if (own) remember("name", name.value);
    dialog.close();
  };
  const form = h(
    "form",
    { class: "stack", onsubmit: submitting(save) },
    field(_("Name"), name),
    h("button", { class: "button primary" }, _("Save")),
  );
  const dialog = openDialog(_("Change the name"), form);
}

/**
 * @param {Page} page
 * @param {number} seat
 * @param {string} name
 */
async function free(page, seat, name) {
  const consequence = _("{name} will lose it, and anyone with the invitation can take it.", {
    name,
  });
  if (await confirmed(_("Free this seat?"), consequence, _("Free the seat"))) {
    await page.command({ type: "free_seat", seat });
  }
}
