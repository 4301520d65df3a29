/** Turns the notation in the rules page's examples into pictures of tiles. */

import { tilesElement } from "../board/tiles.js";
import { fill } from "../lib/dom.js";

for (const picture of document.querySelectorAll(".picture")) {
  const melds = picture.textContent.split(" | ").map((meld) => meld.split(" "));
  fill(picture, melds.map(tilesElement));
}
