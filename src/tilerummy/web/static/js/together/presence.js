/** A game with people at other devices: who is away, who is watching, and who may step in. */

import { openDialog } from "../lib/dialogs.js";
import { button, fill, h, icon } from "../lib/dom.js";
import { redraw } from "../lib/forms.js";
import { _, ngettext } from "../lib/i18n.js";
import { subjectName } from "../lib/seats.js";
import { seatRow } from "../pages/seat-rows.js";
import { openInvitation } from "./links.js";
import { absence, freeing, person, sitButton } from "./people.js";
import { styled } from "./styles.js";
import { rematchButton } from "./table.js";

/** @import { Page } from "../play/page.js" */
/** @import { SeatInfo, State } from "../protocol.js" */

/** @param {Page} page */
export async function install(page) {
  await styled;
  const banner = page.slots.banner.appendChild(h("div", { class: "presence", role: "status" }));
  /** @type {HTMLElement[]} */
  const notes = [];
  let said = "";
  page.onState((state) => {
    for (const [seat, info] of state.seats.entries()) {
      notes[seat] ??= page.badge(seat).appendChild(h("span", { class: "absence" }));
      const { picture = "", words = "" } = absence(info) ?? {};
      notes[seat].title = words;
      fill(notes[seat], words && [icon(picture), h("span", { class: "visually-hidden" }, words)]);
    }
    // Drawn again only for a change, so that a screen reader hears it once.
    const [text = "", action] = notice(page, state);
    const shown = JSON.stringify([text, action?.textContent, action?.dataset.seat]);
    if (shown !== said) fill(banner, text && h("span", {}, text), action);
    said = shown;
  });
  page.menuItems.unshift(() =>
    page.state?.round ? button([icon("people"), _("Players")], () => openPlayers(page)) : null,
  );
}

/**
 * Whether the table would wait for this seat for ever, unless a bot took it.
 * @param {SeatInfo} seat
 */
function unattended({ kind, present, minded, resigned }) {
  return (kind === "open" || !present) && !minded && !resigned;
}

/**
 * @param {Page} page
 * @param {State} state
 * @returns {[text?: string, action?: HTMLElement | null]}
 */
function notice(page, state) {
  const { round, seats, you, rematch, reserved, freed, status, settings } = state;
  if (!round) return [];
  if (rematch) return [_("There is a table for a rematch."), rematchButton(page, "")];
  if (reserved !== null && status === "playing" && round.number < settings.rounds) {
    return [_("You are watching. You will get your tiles at the next deal.")];
  }
  if (reserved !== null) return [_("You are watching. You will play in the rematch.")];
  if (!you.seats.length) {
    const why = freed
      ? _("The host has freed your seat, so you are watching.")
      : _("You are watching.");
    return [why, sitButton(page, state)];
  }
  if (round.phase === "over" || !unattended(seats[round.turn])) return [];
  const text =
    seats[round.turn].kind === "open"
      ? _("Seat {number} is free.", { number: round.turn + 1 })
      : _("{name} is away.", { name: subjectName(seats, round.turn, true) });
  return [text, mindButton(page, round.turn)];
}

/**
 * @param {Page} page
 * @param {number} seat
 */
function mindButton(page, seat) {
  const mind = button(_("Let a bot play"), () => page.command({ type: "mind", seat }));
  mind.dataset.seat = String(seat);
  return mind;
}

/** @param {Page} page */
function openPlayers(page) {
  const content = h("div", { class: "stack" });
  const closed = new AbortController();
  page.onState((state) => redraw(content, ...players(page, state)), closed.signal);
  openDialog(_("Players"), content).addEventListener("close", () => closed.abort());
}

/**
 * @param {Page} page
 * @param {State} state
 */
function players(page, state) {
  const { seats, spectators, you } = state;
  const playing = state.status === "playing" && you.seats.length > 0;
  const rows = seats.map((info, seat) => {
    const free = freeing(page, state, seat);
    const actions = h(
      "div",
      { class: "row seat-actions" },
      playing && unattended(info) && mindButton(page, seat),
      free && button(_("Free the seat"), free),
    );
    return seatRow(info.kind, ...person(page, state, seat), actions);
  });
  const watching = ngettext(
    "{count} person is watching.",
    "{count} people are watching.",
    spectators,
  );
  return [
    h("ol", { class: "seat-list" }, rows),
    spectators > 0 && h("p", { class: "muted" }, watching),
    playing && button(_("Invite friends"), () => openInvitation(state.id)),
  ];
}
