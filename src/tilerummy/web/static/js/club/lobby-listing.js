/** In a table's lobby: whether it is on the club's list, which its host may change. */

import { conductButton } from "../conduct/table.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isPublic, listingChoice, whatListingMeans } from "./listing-choice.js";

/** @import { Page } from "../play/page.js" */
/** @import { State } from "../protocol.js" */

/** @param {Page} page @param {State} state */
export function lobbyListing(page, { settings, seats, you }) {
  const { listed } = settings;
  const joined = seats.some(({ kind }, seat) => kind === "person" && !you.seats.includes(seat));
  // Once somebody has sat down at a listed table, it stays as they found it.
  if (!you.host || (listed && joined)) {
    const words = `${_("This table is listed in the club.")} ${whatListingMeans()}`;
    const notice = h("p", { class: "notice" }, words);
    return listed && h("div", { class: "stack" }, notice, conductButton(page, "quiet"));
  }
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
