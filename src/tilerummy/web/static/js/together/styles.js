/** The stylesheets that only playing with others needs. Importing this starts their download. */

import { addStylesheet } from "../lib/stylesheets.js";

const AGAIN_MS = 2000;

/**
 * Resolves once css/{name}.css applies, however often it has to be asked for. Without its styles
 * the cover would hide nothing.
 * @param {string} name
 */
export async function requireStylesheet(name) {
  for (;;) {
    const { type, target } = await addStylesheet(name);
    if (type === "load") return;
    target.remove();
    await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  }
}

export const styled = Promise.all(["setup", "together"].map(requireStylesheet));
