/** The host's choice to put a table on the club's list. */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** Only a server with a public address has strangers, and a link to the club on every page. */
export const isPublic = () => "public" in document.documentElement.dataset;

/**
 * @param {string} id
 * @param {boolean} listed
 * @param {(box: HTMLInputElement) => unknown} onChange
 */
export function listingChoice(id, listed, onChange) {
  const box = h("input", { type: "checkbox", id, checked: listed });
  box.onchange = () => onChange(box);
  const name = h("strong", {}, _("List this table in the club"));
  const meaning = _(
    "Strangers can sit down and watch. There are reactions but no chat, and turns are timed.",
  );
  return h("label", { class: "choice-card" }, box, name, h("span", {}, meaning));
}
