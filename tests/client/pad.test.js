import assert from "node:assert/strict";
import { test } from "node:test";
import { inSet, rackTotal, withRound } from "../../src/tilerummy/web/static/js/scorepad/pad.js";

const [A, B, C] = [1, 2, 3].map((tile) => [[], [tile]]);

test("a new round goes after those saved elsewhere, and only once", () => {
  assert.deepEqual(withRound([A, B], 1, null, C), [A, B, C]);
  assert.deepEqual(withRound([A, B], 1, null, B), [A, B]);
  assert.deepEqual(withRound([A], 1, null, A), [A, A]);
  assert.deepEqual(withRound([], 5, null, A), [A]);
});

test("a correction finds its round, and never lands on another", () => {
  assert.deepEqual(withRound([A, A, B], 1, A, C), [A, C, B]);
  assert.deepEqual(withRound([B, C], 1, B, A), [A, C]);
  assert.deepEqual(withRound([B, C], 1, B, null), [C]);
  assert.equal(withRound([A, C], 1, B, A), null);
  assert.equal(withRound([A, C], 1, B, null), null);
});

test("the set is the one chosen, or the larger one for five players", () => {
  const counts = (names, tiles) => ["J", 7].map((tile) => inSet({ names, tiles }, tile));
  assert.deepEqual(counts([..."abcd"]), [2, 8]);
  assert.deepEqual(counts([..."ab"], 160), [4, 12]);
  assert.deepEqual(counts([..."abcde"], 106), [4, 12]);
});

test("a rack is its tiles or a typed total", () => {
  const totals = [[], [5, "J"], 47].map((rack) => rackTotal({ joker_penalty: 30 }, rack));
  assert.deepEqual(totals, [0, 35, 47]);
});
