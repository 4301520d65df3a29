/** A table that has been removed, or is damaged: the page says only that, and offers the way home. */

import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @import { Page } from "./page.js" */

/** @param {Page} page */
export function show(page) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const damaged = page.closedFor?.code === "damaged";
  const title = damaged ? _("This game is damaged") : _("This table is gone");
  const heading = h("h1", { tabindex: -1 }, title);
  const card = h(
    "section",
    { class: "card stack narrow centred" },
    heading,
    h("p", { role: "alert" }, page.closedFor?.message),
    h("a", { class: "button primary large", href: "/" }, _("Home")),
  );
  byId("game").hidden = page.slots.lobby.hidden = true;
  byId("game").before(h("div", { class: "gone" }, card));
  document.title = title;
  heading.focus();
}
