/** The rules page: its examples as pictures of tiles, and the way back to a table. */

import { tilesElement } from "../board/tiles.js";
import { byId, fill } from "../lib/dom.js";
import { rowsOf } from "../lib/notation.js";

for (const picture of document.querySelectorAll(".example-tiles")) {
  fill(picture, rowsOf(picture.textContent).map(tilesElement));
}

// Installed on a phone's home screen, the game has no back button of the browser's.
if (["t", "join"].some((page) => document.referrer.startsWith(`${location.origin}/${page}/`))) {
  byId("back").querySelector("a")?.setAttribute("href", document.referrer);
  byId("back").hidden = false;
}
