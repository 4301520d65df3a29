/** A person in a list of those who can be blocked, or are. */

import { h } from "../lib/dom.js";
import { picture } from "../lib/pictures.js";
import { addStylesheet } from "../lib/stylesheets.js";

/** @import { Child } from "../lib/dom.js" */

export const styled = addStylesheet("conduct");

/**
 * @param {string} face the name of their picture
 * @param {string} name
 * @param {HTMLElement} note
 * @param {Child[]} actions
 */
export function personRow(face, name, note, ...actions) {
  return h(
    "li",
    { class: "conduct-row" },
    h("span", { class: "conduct-face" }, picture(face)),
    h("span", { class: "conduct-words" }, h("strong", {}, name), note),
    h("span", { class: "conduct-actions" }, actions),
  );
}
