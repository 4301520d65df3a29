/** Small parts that the solver page and the puzzles share. */

import { Board } from "../board/board.js";
import { h } from "../lib/dom.js";
import { PRESET_NAMES } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";

/** @import { Position } from "../protocol.js" */

/** A board whose rack has no spare lines. @param {HTMLElement} table @param {HTMLElement} rack */
export function snugBoard(table, rack) {
  const board = new Board({ table, rack, mode: "view" });
  board.view.rackView.fewestPlaces = 0;
  return board;
}

/** A button within a line of text. @param {string} label @param {() => unknown} onclick */
export const linkButton = (label, onclick) =>
  h("button", { type: "button", class: "link-button", onclick }, label);

/** @param {Position} position */
export const rulesName = ({ rules, options }) =>
  Object.keys(options).length ? _("House rules") : PRESET_NAMES[rules];
