/** What to call those in a record, and their pictures. */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { botPicture, picture } from "../lib/pictures.js";
import { LEVELS, personName, seatName } from "../lib/seats.js";

/** @import { Participant } from "../protocol.js" */

/**
 * @param {Participant} who
 * @param {Participant[]} [company] all the seats of a match: several of mine go by their names,
 *   and several bots of a level are numbered
 */
export function participantName(who, company = [who]) {
  const { kind, name, level, seat } = who;
  if (level || who.outside) return seatName(company, company.indexOf(who));
  if (kind === "gone") return _("A former player");
  const alone = company.filter((other) => other.kind === "me").length < 2;
  return kind === "me" && alone ? _("You") : personName(name, seat);
}

/** @param {Participant} who @param {Participant[]} [company] */
export function participant(who, company) {
  const face = who.level ? botPicture(who.level) : picture(who.picture);
  const level = who.level && !company && h("small", {}, ` · ${LEVELS[who.level]}`);
  const name = h("span", {}, participantName(who, company), level);
  return h("span", { class: "participant" }, face, name);
}
