/** A link or other text in a box, with a button that copies it. */

import { toast } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {string} url */
export const linkBox = (url) => copyBox(url, _("Link"), _("The link is copied."));

/** @param {string} text @param {string} label @param {string} copied what to say once it is */
export function copyBox(text, label, copied) {
  const address = h("input", { value: text, readonly: true, "aria-label": label });
  const copy = () => {
    address.focus();
    address.setSelectionRange(0, text.length);
    // The clipboard API is missing over plain http, which is how a home network is served.
    if (document.execCommand("copy")) toast(copied);
  };
  return h("div", { class: "joined" }, address, button([icon("copy"), _("Copy")], copy));
}
