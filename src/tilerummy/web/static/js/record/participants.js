/** What to call those in a record, and their pictures. */

import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { picture } from "../lib/pictures.js";
import { LEVELS, personName } from "../lib/seats.js";

/** @import { Participant } from "../protocol.js" */

/**
 * @param {Participant} who
 * @param {Participant[]} [company] with several of mine in it, each goes by their name
 */
export function participantName({ kind, name, level, seat }, company = []) {
  if (level) return LEVELS[level];
  if (kind === "gone") return _("A former player");
  const alone = company.filter((other) => other.kind === "me").length < 2;
  return kind === "me" && alone ? _("You") : personName(name, seat);
}

/** @param {Participant} who @param {Participant[]} [company] */
export function participant(who, company) {
  const face = who.level ? icon("bot") : picture(who.picture);
  return h("span", { class: "participant" }, face, h("span", {}, participantName(who, company)));
}
