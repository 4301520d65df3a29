import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isJoker } from "../../src/tilerummy/web/static/js/board/faces.js";
import { useRules } from "../../src/tilerummy/web/static/js/board/house-rules.js";
import { belongTogether, drop } from "../../src/tilerummy/web/static/js/board/melds.js";
import { COLOURS, HIGHEST, SHORTEST_MELD } from "../../src/tilerummy/web/static/js/constants.js";

let lastId = 0;
const parse = (text) =>
  text
    .split(" ")
    .filter(Boolean)
    .map((face) => ({ id: ++lastId, face }));
const notation = (row) => row.map((tile) => tile.face).join(" ");

// The row, what is dropped, the side, the index of the tile under it, and the result.
const DROPS = [
  ["", "R7 R5 R6", "right", null, "R5 R6 R7"],
  ["", "B9 J R9", "right", null, "R9 B9 J"],
  ["", "R5 R7 J", "right", null, "R5 J R7"],
  ["R4 R5 R6 R7 R8", "R6", "left", 0, "R4 R5 R6 | R6 R7 R8"],
  ["R3 R4 R5 R6 R7", "R6 R5", "left", 0, "R3 R4 R5 R6 | R5 R6 R7"],
  ["R4 R5 J R7 R8", "R7", "left", 0, "R4 R5 J R7 | R7 R8"],
  ["R4 R5 R6", "R9", "left", 0, "R4 R5 R6 R9"],
  ["R4 R5 R6 R9", "R8 R7", "left", 0, "R4 R5 R6 R7 R8 R9"],
  ["R4 R5 R6", "K1", "left", 0, "K1 R4 R5 R6"],
  ["R5 R6", "J", "left", 0, "J R5 R6"],
  ["R5 R6", "J", "right", 1, "R5 R6 J"],
  ["R12 R13", "J", "right", 1, "J R12 R13"],
  ["R1 R2", "J", "left", 0, "R1 R2 J"],
  ["J R5 R6 J", "R3", "right", null, "R3 J R5 R6 J"],
  ["J R5 R6", "R4", "left", null, "J R4 R5 R6"],
  ["J R5 R6", "R4", "left", 0, "R4 R5 R6 | J"],
  ["R5 R6 J", "R4", "right", 2, "R4 R5 R6 J"],
  ["R5 J R7", "R6 R8", "right", 1, "R5 R6 R7 R8 | J"],
  ["R5 B5 J", "K5", "right", 2, "R5 K5 B5 | J"],
  ["R5 B5 J", "K5", "left", 0, "R5 K5 B5 J"],
  ["R5 Y5 B5 J", "K5", "left", 0, "R5 Y5 K5 B5 | J"],
  ["R5 B5 J", "B5", "right", 2, "R5 B5 B5 J"],
];
const DROPS_WITH_ONE_AFTER_13 = [
  ["R11 R12 R13", "R1", "left", 0, "R11 R12 R13 R1"],
  ["", "R1 R13 R12", "right", null, "R12 R13 R1"],
  ["", "R1 R12", "right", null, "R12 R1"],
  ["", "R1 R3", "right", null, "R1 R3"],
  ["R12 R13", "J", "right", 1, "R12 R13 J"],
  ["", "R13 R12 J", "right", null, "J R12 R13"],
  ["R12 R13 J", "R11", "right", null, "R11 R12 R13 J"],
  ["R12 R13 J", "R1", "right", 2, "R12 R13 R1 | J"],
  ["R12 R13 J", "R1", "left", 0, "J R12 R13 R1"],
  ["R12 R13 R1", "J", "right", 2, "J R12 R13 R1"],
  ["R10 R11 R12 R13 R1", "R12", "left", 0, "R10 R11 R12 | R12 R13 R1"],
  ["R12 R13 R1", "R2", "right", 2, "R12 R13 R1 R2"],
  ["R12 R13 R1", "R3 R2", "left", 0, "R12 R13 R1 R2 R3"],
];
const ALL_DROPS = [
  ...DROPS.map((drop) => [{}, ...drop]),
  ...DROPS_WITH_ONE_AFTER_13.map((drop) => [{ one_after_13: true }, ...drop]),
];

for (const [options, before, dropped, side, under, after] of ALL_DROPS) {
  test(`${dropped} dropped on the ${side} of "${before}" gives ${after}`, () => {
    useRules(options);
    const row = parse(before);
    assert.equal(drop(row, parse(dropped), side, row[under]).map(notation).join(" | "), after);
  });
}

const NUMBERED = [...COLOURS].flatMap((colour) =>
  Array.from({ length: HIGHEST }, (_, index) => colour + (index + 1)),
);

/** Whether a tile that is dropped on this joker takes its place. */
const frees = (row, joker, face) => notation(drop(row, parse(face), "right", joker).at(-1)) === "J";

/** What the board makes of tiles that are dropped on the bare table, in the terms of the cases. */
function read(tiles) {
  const [row, ...others] = drop([], parse(tiles), "right");
  if (others.length || row.length < SHORTEST_MELD || !belongTogether(row)) return { meld: null };
  const jokers = row.filter(isJoker);
  const standsFor = NUMBERED.filter((face) => jokers.some((joker) => frees(row, joker, face)));
  return { meld: notation(row), stands_for: standsFor.sort().join(" ") };
}

const sorted = (text) => text?.split(" ").sort().join(" ");

function readsAsTheReferee(name, options) {
  useRules(options);
  const file = readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), "utf8");
  const cases = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const differences = cases.flatMap(({ tiles, kind, meld, stands_for }) => {
    const board = read(tiles);
    // The board puts a group's colours in order, which changes nothing for the referee.
    const sameMeld =
      kind === "group" && new Set(tiles.match(/[RYKB]/g)).size > 1
        ? sorted(board.meld) === sorted(meld)
        : board.meld === meld;
    return sameMeld && board.stands_for === stands_for ? [] : [{ tiles, meld, stands_for, board }];
  });
  assert.ok(cases.length > 1000);
  assert.deepEqual(differences, []);
}

test("the board reads each meld as the referee does", () => readsAsTheReferee("melds", {}));

test("it does so too where a 1 may follow the 13", () =>
  readsAsTheReferee("melds_one_after_13", { one_after_13: true }));
