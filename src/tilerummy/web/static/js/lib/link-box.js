/** A link or other text in a box, with a button that copies it. */

import { toast } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {string} url */
export function linkBox(url) {
  const address = h("input", { value: url, readonly: true, "aria-label": _("Link") });
  return copyBox(address, _("The link is copied."));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} copied what to say then */
export function copyBox(box, copied) {
  const copy = () => {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    // The clipboard API is missing over plain http, which is how a home network is served.
    if (document.execCommand("copy")) toast(copied);
  };
  return h("div", { class: "joined" }, box, button([icon("copy"), _("Copy")], copy));
}
