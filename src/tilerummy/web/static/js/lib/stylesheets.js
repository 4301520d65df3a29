/** Stylesheets for the parts of a page that are fetched on demand. */

import { h } from "./dom.js";

/**
 * Add css/{name}.css to the page. Resolves once it applies, or has failed to come.
 * @param {string} name
 */
export function addStylesheet(name) {
  return new Promise((settle) => {
    const sheet = { rel: "stylesheet", href: `/static/css/${name}.css` };
    document.head.append(h("link", { ...sheet, onload: settle, onerror: settle }));
  });
}
