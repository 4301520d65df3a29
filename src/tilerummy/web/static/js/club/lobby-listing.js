/** In the lobby: the host's choice to list it, or else a way to block those whom that brings. */

import { conductButton } from "../conduct/table.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seatsStrangers } from "../together/table.js";
import { isPublic, listingChoice } from "./listing-choice.js";

/** @import { Page } from "../play/page.js" */
/** @import { State } from "../protocol.js" */

/** @param {Page} page @param {State} state */
export function lobbyListing(page, state) {
  const { settings, seats, you } = state;
  const { listed } = settings;
  if (!you.host || seatsStrangers(state)) return listed && conductButton(page, "quiet");
  if (!listed && !(isPublic() && seats.some(({ kind }) => kind === "open"))) return false;
  const choice = listingChoice("lobby-listed", listed, async (box) => {
    const changed = { ...settings, listed: box.checked };
    if (!(await page.command({ type: "configure", settings: changed }))) box.checked = listed;
  });
  if (listed && settings.turn_days === null) {
    choice.append(h("span", {}, _("It stays on the list while you keep this page open.")));
  }
  return choice;
}
