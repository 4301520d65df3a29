/** Turns the notation in the rules page's examples into pictures of tiles. */

import { tilesElement } from "../board/tiles.js";
import { fill } from "../lib/dom.js";
import { rowsOf } from "../lib/notation.js";

for (const picture of document.querySelectorAll(".example-tiles")) {
  fill(picture, rowsOf(picture.textContent).map(tilesElement));
}
