/** A table to and from clean notation. What people type goes to the server's parser. */

/** @param {string[][]} table @param {string} [between] */
export function notation(table, between = " | ") {
  return table.map((row) => row.join(" ")).join(between);
}

/** @param {string} text */
export function rowsOf(text) {
  return text ? text.split(" | ").map((row) => row.split(" ")) : [];
}
