/** The picture that a player has chosen for their profile, and the bots' faces. */

import { h, icon } from "./dom.js";

/**
 * It is decoration, so a name must stand beside it.
 * @param {string} name of a file in /static/pictures; without one, a plain figure is shown
 */
export function picture(name) {
  if (!name) return icon("person");
  return h("img", { class: "icon picture", src: `/static/pictures/${name}.svg`, alt: "" });
}

/** @param {import("../protocol.js").Level} level */
export function botPicture(level) {
  return h("img", { class: "icon picture", src: `/static/bots/${level}.svg`, alt: "" });
}

/**
 * A bot's face, or a person's picture. Nothing for somebody who has chosen none.
 * @param {{kind: string, picture?: string, level?: import("../protocol.js").Level | null}} seat
 */
export function seatPicture({ kind, picture: chosen, level }) {
  if (kind === "bot" && level) return botPicture(level);
  return chosen ? picture(chosen) : null;
}
