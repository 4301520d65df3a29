/**
 * A table that has been removed or is damaged, or a device that has been signed out. The page says
 * only that, and offers the way home.
 */

import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";

/** @import { Page } from "./page.js" */

/** @type {Record<string, string>} */
const TITLES = { damaged: _("This game is damaged"), "signed-out": _("You are signed out") };

/** @param {Page} page */
export function show(page) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const { code = "", message } = page.closedFor ?? {};
  // The server now has a page of its own for this address, which says what can still be done.
  if (code === "banned" || code === "members-only") return location.reload();
  const signedOut = code === "signed-out";
  if (signedOut) forgetRacks();
  const title = TITLES[code] ?? _("This table is gone");
  const heading = h("h1", { tabindex: -1 }, title);
  const card = h(
    "section",
    { class: "card stack narrow centred" },
    heading,
    h("p", { role: "alert" }, message),
    signedOut && h("a", { class: "button", href: "/me#code=" }, _("Sign in again")),
    h("a", { class: "button primary large", href: "/" }, _("Home")),
  );
  byId("game").hidden = page.slots.lobby.hidden = true;
  byId("game").before(h("div", { class: "gone" }, card));
  document.title = title;
  heading.focus();
}

/** Those that saved.js keeps, of every table. Whoever has the device now must not find them. */
function forgetRacks() {
  for (const key of [...recall("boards", []), "boards"]) remember(key, null);
}
