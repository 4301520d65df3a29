/** The ways from a table to blocking and reporting. The dialogs are fetched when they are wanted. */

import { button, icon, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { lobbyTools } from "../together/table.js";

/** @import { Page } from "../play/page.js" */

/** @param {Page} page */
export function install(page) {
  const label = _("Block or report");
  const open = async () => (await page.load(() => import("./dialog.js")))?.openConduct(page.id);
  // Among friends it stays in the menu, out of the way.
  const amongStrangers = () => Boolean(page.state?.settings.listed || page.state?.settings.paired);
  page.menuItems.push(() => button([icon("block"), label], open));
  page.sheetItems.push(() => amongStrangers() && button(label, open, "quiet"));
  // The score sheet may be open already.
  page.emit("status");
  const inLobby = lobbyTools.appendChild(iconButton("block", label, open));
  page.onState(() => {
    inLobby.hidden = !amongStrangers();
  });
}
