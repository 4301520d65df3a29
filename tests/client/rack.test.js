import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../src/tilerummy/web/static/js/board/draft.js";
import { facesOf } from "../../src/tilerummy/web/static/js/board/faces.js";
import { useRules } from "../../src/tilerummy/web/static/js/board/house-rules.js";
import { pointsOf } from "../../src/tilerummy/web/static/js/board/melds.js";
import { resize } from "../../src/tilerummy/web/static/js/board/rack.js";
import {
  chooseMelds,
  meldsOn,
  openers,
} from "../../src/tilerummy/web/static/js/board/rack-melds.js";

const COLUMNS = 10;
const ONE_MELD = { minimum: 30, bySum: false };

/** A rack as it lies: "." is a gap, and "/" ends a line. */
function arranged(text, lines = 2) {
  const draft = new Draft();
  const tile = (face) => (face === "." ? null : draft.newTile(face));
  const places = text.split(" / ").flatMap((line) => resize(line.split(" ").map(tile), COLUMNS));
  draft.places = resize(places, lines * COLUMNS);
  draft.hand = places.filter(Boolean);
  draft.tidy(COLUMNS);
  return draft;
}

function sorted(faces, order, opening, size = 20) {
  const draft = new Draft();
  draft.advance([], faces, [], []);
  draft.places = resize(draft.hand, size);
  draft.sort(order);
  draft.tidy(COLUMNS, opening);
  return draft;
}

function draw(draft, face) {
  draft.advance([], [...facesOf(draft.hand), face], [], []);
  draft.tidy(COLUMNS);
  return draft;
}

const notation = (tiles) => tiles.map((tile) => tile?.face ?? ".").join(" ");
const lying = ({ places }) =>
  Array.from({ length: places.length / COLUMNS }, (_, line) =>
    notation(places.slice(line * COLUMNS, (line + 1) * COLUMNS)).replace(/[ .]+$/, ""),
  )
    .filter(Boolean)
    .join(" / ");
const melds = ({ places }) => meldsOn(places, COLUMNS);
const named = (draft) => melds(draft).map(({ tiles }) => notation(tiles));
const find = (draft, face) => draft.hand.find((tile) => tile.face === face);

const SORTS = [
  ["R5 R6 R7 Y7 K7", "runs", undefined, "R5 R6 R7"],
  ["R5 R6 R7 Y7 K7", "groups", undefined, "R7 Y7 K7"],
  ["R8 R9 R10 R11 Y11 K11", "runs", undefined, "R8 R9 R10 | R11 Y11 K11"],
  ["R1 R2 R3 R1 R2 R3", "groups", undefined, "R1 R2 R3 | R1 R2 R3"],
  ["R8 R9 R10 Y10 K10", "runs", ONE_MELD, "R10 Y10 K10"],
  ["R1 R2 K11 K13 J", "runs", undefined, "K11 J K13"],
  ["R7 R8 R9 J", "runs", undefined, "R7 R8 R9"],
  ["R7 R8 R9 J", "runs", ONE_MELD, "R7 R8 R9 J"],
  ["R12 R13 J", "runs", undefined, "J R12 R13"],
  ["R1 K13 J J", "runs", ONE_MELD, "J J K13"],
  ["R1 R3 Y5 K9", "runs", ONE_MELD, ""],
];

for (const [rack, order, opening, expected] of SORTS) {
  test(`${rack} sorted by ${order}${opening ? " to open" : ""} sets apart "${expected}"`, () => {
    assert.equal(named(sorted(rack.split(" "), order, opening)).join(" | "), expected);
  });
}

test("a meld's points are those that the referee would count", () => {
  const points = (text) => melds(arranged(text)).map(({ tiles }) => pointsOf(tiles));
  assert.deepEqual(points("J R5 R6 . R5 R6 J / J J R5 . R13 R12 J"), [15, 18, 15, 36]);
});

test("a 1 joins the 13 on the rack only where the rules let it", (t) => {
  t.after(() => useRules({}));
  const rack = "R1 R12 R13 K1 K5 K13 B1 B2 B12".split(" ");
  assert.deepEqual(named(sorted(rack.slice(0, 3), "runs")), []);
  useRules({ one_after_13: true });
  const draft = sorted(rack.slice(0, 3), "runs");
  assert.deepEqual([named(draft), pointsOf(melds(draft)[0].tiles)], [["R12 R13 R1"], 26]);
  const loose = sorted(rack.slice(3), "runs").places.filter(Boolean);
  assert.equal(notation(loose), "K5 K13 K1 B1 B2 B12");
  assert.equal(lying(draw(arranged("K13 . R5"), "K1")), "K13 K1 . R5");
});

test("a meld with a joker does not open where the rules say so", (t) => {
  t.after(() => useRules({}));
  const both = melds(arranged("R12 J R10 . K3 K4 K5")).map(({ tiles }) => tiles);
  assert.equal(openers(both, { minimum: 30, bySum: true }).length, 2);
  useRules({ opening_jokers: false });
  for (const bySum of [true, false]) assert.deepEqual(openers(both, { minimum: 30, bySum }), []);
  const rack = "R10 R11 Y10 K10 J".split(" ");
  assert.deepEqual(named(sorted(rack, "runs", ONE_MELD)), ["R10 Y10 K10"]);
});

test("a meld is locked for the whole turn if it began that turn with a joker", (t) => {
  t.after(() => useRules({}));
  const draft = new Draft();
  draft.advance([["R5", "J", "R7"]], ["R6", "K1", "K2"], [], []);
  const locks = () => draft.rows.map((row) => draft.isLocked(row));
  assert.deepEqual(locks(), [false]);
  useRules({ locked_jokers: true });
  assert.deepEqual(locks(), [true]);
  const joker = draft.rows[0].tiles[1];
  draft.move([find(draft, "R6")], { onto: joker, side: "left", under: true });
  draft.move([find(draft, "K1"), find(draft, "K2")], { onto: joker, side: "left", under: false });
  assert.deepEqual(locks(), [true, false]);
  draft.move([draft.rows[0].tiles[0]], { onto: joker, side: "left", under: false });
  assert.deepEqual(locks(), [false, false]);
});

const DRAWS = [
  ["K9 . R4 R5 . Y1", "R6", "K9 . R4 R5 R6 . Y1"],
  ["K9 R4 R6 . Y1", "R5", "K9 R4 R5 R6 . Y1"],
  ["R4 R5 R6 . . K9 Y9", "R3", "R3 R4 R5 R6 . K9 Y9"],
  ["K2 R4 R5 Y1", "R6", "K2 R4 R5 R6 . Y1"],
  ["R8 . K9 Y9", "R9", "R8 . R9 K9 Y9"],
  ["B1 . K11 K13", "J", "B1 . K11 J K13"],
  ["R4 R5 R6 . K1", "Y6", "R4 R5 R6 . K1 . Y6"],
  ["R4 R5 . K1 K7 . Y2 Y9 . B13 / B1", "R6", "R4 R5 R6 . K1 K7 . Y2 Y9 / B13 . B1"],
  [
    "R4 R5 R6 . Y9 K9 B9 / B1 B2 B3 . Y3 R11 Y7 K1 K2",
    "K3",
    "R4 R5 R6 . Y9 K9 B9 / B1 B2 B3 / Y3 R11 Y7 K1 K2 K3",
  ],
];

for (const [before, face, after] of DRAWS) {
  test(`${face} drawn to the player's own "${before}" gives "${after}"`, () => {
    assert.equal(lying(draw(arranged(before), face)), after);
  });
}

test("a sort stays through draws, plays and reloads, until a tile is moved by hand", () => {
  let draft = sorted("B1 K7 R7 Y2 K13".split(" "), "groups");
  assert.deepEqual(named(draw(draft, "B7")), ["R7 K7 B7"]);
  const tidy = lying(draft);
  draft.move([find(draft, "K7")], { spot: { line: 0, x: 0 } });
  draft.tidy(COLUMNS);
  assert.equal(lying(draft), tidy.replace("K7", "."));
  draft = Object.assign(new Draft(), JSON.parse(JSON.stringify(draft)));
  draft.move([find(draft, "K7")], { place: 19 });
  draft.move([find(draft, "B1")], { place: draft.places.findIndex((t) => t?.face === "B1") });
  draft.tidy(COLUMNS);
  assert.deepEqual([lying(draft), draft.order], [tidy, "groups"]);
  draft.move([find(draft, "B1")], { place: 19 });
  assert.equal(draft.order, null);
});

let seed = 11;
function random(below) {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

function dealt(count) {
  const faces = [..."RYKB"].flatMap((colour) =>
    Array.from({ length: 13 }, (_, n) => colour + (n + 1)),
  );
  const box = [...faces, ...faces, "J", "J", "J", "J"];
  return Array.from({ length: count }, () => box.splice(random(box.length), 1)[0]);
}

test("any rack of up to 30 tiles sorts into a phone's four lines, with a handle for each meld", () => {
  for (let number = 0; number < 200; number++) {
    const [faces, order] = [dealt(1 + (number % 30)), random(2) ? "runs" : "groups"];
    const size = Math.max(2, Math.ceil((faces.length + 1) / COLUMNS)) * COLUMNS;
    const draft = sorted(faces, order, ONE_MELD, size);
    const where = lying(draft);
    assert.deepEqual(facesOf(draft.places.filter(Boolean)).sort(), [...faces].sort(), where);
    assert.ok(draft.places.length <= Math.min(40, size + COLUMNS), where);
    const chosen = chooseMelds(draft.hand, order, ONE_MELD);
    const handled = melds(draft).filter(({ handle }) => handle !== undefined);
    assert.ok(handled.length >= chosen.length, where);
  }
});

test("a drawn tile leaves the player's order, gaps and melds as they were", () => {
  for (let number = 0; number < 300; number++) {
    const [face, ...faces] = dealt(15);
    const draft = sorted(faces, random(2) ? "runs" : "groups");
    draft.move([draft.hand[random(14)]], { place: random(20) });
    draft.order = null;
    draft.tidy(COLUMNS);
    const [before, where] = [draft.places, `${face} to ${lying(draft)}`];
    const count = melds(draft).length;
    const after = draw(draft, face).places;
    const old = after.filter((tile) => before.includes(tile) && tile);
    assert.deepEqual(old, before.filter(Boolean), where);
    assert.ok(melds(draft).length >= count, where);
    for (const [index, tile] of old.slice(1).entries()) {
      const touch = (places) => {
        const at = places.indexOf(tile);
        return at % COLUMNS > 0 && places[at - 1] === old[index];
      };
      assert.ok(touch(before) || !touch(after), where);
    }
  }
});
