/** What to call those at a table. The server leaves bots and nameless people to us. */

import { _, language } from "./i18n.js";

/** @type {Record<import("../protocol.js").Level, string>} */
export const LEVELS = {
  beginner: _("Beginner bot"),
  easy: _("Easy bot"),
  normal: _("Normal bot"),
  hard: _("Hard bot"),
  cunning: _("Cunning bot"),
  expert: _("Expert bot"),
};

/**
 * Whether this device has a seat at the table, or takes one at the next deal.
 * @param {import("../protocol.js").State} state
 */
export const isMember = ({ you, reserved }) => you.seats.length > 0 || reserved !== null;

/** @param {string} name as given, which may be empty @param {number} seat */
export const personName = (name, seat) => name || _("Player {number}", { number: seat + 1 });

/**
 * For example "Anna", "Player 2", or "Bot 1" for the first of several bots.
 * @param {{kind: string, name?: string, minded?: boolean}[]} seats
 * @param {number} seat
 */
export function seatName(seats, seat) {
  const { kind, name, minded } = seats[seat];
  if (kind === "open") return minded ? _("Seat {number}", { number: seat + 1 }) : _("Free seat");
  if (kind !== "bot") return personName(name ?? "", seat);
  const bots = seats.flatMap((other, place) => (other.kind === "bot" ? [place] : []));
  return bots.length > 1 ? _("Bot {number}", { number: bots.indexOf(seat) + 1 }) : _("Bot");
}

/**
 * A name as the subject of a sentence, which in Greek takes an article: «η Μαρία», «το Ρομπότ 2».
 * A name's ending tells which. Where it does not, the name stands alone.
 * @param {string} name
 * @param {boolean} [first] whether it begins the sentence
 */
export function asSubject(name, first = false) {
  if (language !== "el") return name;
  const word = name.split(" ")[0].normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  if (/(ακι|^ρομποτ)$/.test(word)) return `${first ? "Το" : "το"} ${name}`;
  if (/[αηω]$/.test(word)) return `${first ? "Η" : "η"} ${name}`;
  if (/[αεηου]ς$/.test(word)) return `${first ? "Ο" : "ο"} ${name}`;
  return name;
}

/**
 * A seat's name as the subject of a sentence.
 * @param {{kind: string, name?: string, minded?: boolean}[]} seats
 * @param {number} seat
 * @param {boolean} [first] whether it begins the sentence
 */
export const subjectName = (seats, seat, first = false) => asSubject(seatName(seats, seat), first);
