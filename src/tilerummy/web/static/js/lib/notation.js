/** A table to and from clean notation. What people type goes to the server's parser. */

import { COLOURS, JOKER } from "../constants.js";

/** @param {string[][]} table @param {string} [between] */
export function notation(table, between = " | ") {
  return table.map((row) => row.join(" ")).join(between);
}

/** Whether this is one row, just as `notation` writes it. @param {string} text */
export function isCleanRow(text) {
  return text.split(" ").every((face) => face === JOKER || face.match(`^[${COLOURS}]\\d+$`));
}

/** @param {string} text */
export function rowsOf(text) {
  return text ? text.split(" | ").map((row) => row.split(" ")) : [];
}
