/** The people at a table, in the lobby and in mid-game: who is here, and what can be done. */

import { api } from "../lib/api.js";
import { confirmed, openDialog } from "../lib/dialogs.js";
import { button, h, iconButton } from "../lib/dom.js";
import { field, nameInput, submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { remember } from "../lib/preferences.js";
import { asSubject, isMember, personName, seatName } from "../lib/seats.js";
import { hasFreeSeat, seatForm, whenToPlay } from "../pages/seat-form.js";
import { seatLabel } from "../pages/seat-rows.js";

/** @import { Page } from "../play/page.js" */
/** @import { SeatInfo, State } from "../protocol.js" */

/**
 * Why a seat is not being played by its owner, if it is not.
 * @param {SeatInfo} seat
 */
export function absence({ kind, present, minded, resigned }) {
  if (resigned) return { picture: "flag", words: _("resigned") };
  if (minded) return { picture: "bot", words: _("a bot is playing") };
  return kind === "person" && !present ? { picture: "away", words: _("away") } : null;
}

/**
 * A seat's name and notes, and a button to change the name if it is mine.
 * @param {Page} page
 * @param {State} state
 * @param {number} seat
 */
export function person(page, { seats, you }, seat) {
  const info = seats[seat];
  const mine = you.seats.includes(seat);
  const alone = you.seats.length === 1;
  const here = mine && (alone ? _("you") : _("on this device"));
  const newcomer = asSubject(personName(info.newcomer ?? "", seat));
  const coming = info.newcomer !== null && _("{name} is waiting for it", { name: newcomer });
  const rename = _("Rename {name}", { name: seatName(seats, seat) });
  return [
    seatLabel(seats, seat, here, info.host && _("host"), absence(info)?.words, coming),
    mine && iconButton("pencil", rename, () => askName(page, seat, info.name, alone)),
  ];
}

/**
 * The host's way to take another person's seat from them, where there is one.
 * @param {Page} page
 * @param {State} state
 * @param {number} seat
 */
export function freeing(page, state, seat) {
  const { seats, you, status, round } = state;
  const { kind, present, resigned, newcomer } = seats[seat];
  const theirs = kind === "person" && !resigned && !you.seats.includes(seat);
  const inRound = round && round.phase !== "over";
  const possible = newcomer !== null || (theirs && !(present && inRound));
  if (!you.host || !possible || status === "finished") return null;
  const name = asSubject(newcomer || seatName(seats, seat), true);
  const consequence =
    inRound && theirs
      ? `${_("{name} will lose it, and a bot finishes the round.", { name })} ${whenToPlay(progress(state))}`
      : _("{name} will lose it, and anyone with the invitation can take it.", { name });
  return async () =>
    (await confirmed(_("Free this seat?"), consequence, _("Free the seat"))) &&
    page.command({ type: "free_seat", seat });
}

/**
 * For a spectator, if there is a free seat.
 * @param {Page} page
 * @param {State} state
 */
export function sitButton(page, state, look = "") {
  if (isMember(state) || !hasFreeSeat(state)) return null;
  const open = () => {
    const now = page.state ?? state;
    // A player whose seat was freed gets their own rack back, with no wait.
    const match = now.freed ? { ...progress(now), round: 0 } : progress(now);
    const form = seatForm(
      (body) => api("POST /api/tables/{table_id}/join", { table_id: page.id, body }),
      match,
    );
    openDialog(_("Take a seat"), form);
  };
  return button(_("Take a seat"), open, look);
}

/** @param {State} state */
function progress({ round, settings }) {
  return { round: round?.number ?? 0, running: round?.phase !== "over", rounds: settings.rounds };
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
