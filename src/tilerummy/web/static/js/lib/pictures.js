/** The picture that a player has chosen for their profile. */

import { h, icon } from "./dom.js";

/**
 * It is decoration, so a name must stand beside it.
 * @param {string} name of a file in /static/pictures; without one, a plain figure is shown
 */
export function picture(name) {
  if (!name) return icon("person");
  return h("img", { class: "icon picture", src: `/static/pictures/${name}.svg`, alt: "" });
}
