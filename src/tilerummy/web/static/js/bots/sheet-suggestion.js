/** My next opponent, on the final score sheet of a game against bots. A tap starts that game. */

import { submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { openTable } from "../pages/setup.js";
import { fillLine, isWorthSuggesting, lineButton, named, suggestedLevels } from "./suggestion.js";

/** @import { Occupant, State } from "../protocol.js" */

/**
 * @param {import("../play/page.js").Page} page
 * @param {State} state once the match is over
 */
export async function install(page, { seats, settings }) {
  // The sheet is whole without it, so a failure goes unmentioned.
  const suggested = await suggestedLevels(settings.rated).catch(() => null);
  const level = suggested?.[settings.preset];
  if (!level || !isWorthSuggesting(level, seats)) return;
  /** @type {Occupant[]} */
  const bots = seats.slice(1).map(() => ({ kind: "bot", level }));
  const play = submitting(() => openTable({ settings, seats: [{ kind: "me" }, ...bots] }));
  page.sheetItems.unshift(() => {
    const line = lineButton(play);
    fillLine(line, level, _("Next opponent: {name} · {level}", named(level)));
    return line;
  });
  page.emit("sheet");
}
