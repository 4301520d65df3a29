/** A link in a box, with a button that copies it. */

import { toast } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {string} url */
export function linkBox(url) {
  const address = h("input", { value: url, readonly: true, "aria-label": _("Link") });
  const copy = () => {
    address.focus();
    address.setSelectionRange(0, url.length);
    // The clipboard API is missing over plain http, which is how a home network is served.
    if (document.execCommand("copy")) toast(_("The link is copied."));
  };
  return h("div", { class: "joined" }, address, button([icon("copy"), _("Copy")], copy));
}
