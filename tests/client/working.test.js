import "./stand-in-page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as working from "../../src/tilerummy/web/static/js/play/working.js";

const [COLLECT, PENALTY] = [{ scoring: "collect" }, { scoring: "penalty" }];

test("a rack's total shows what its jokers cost", () => {
  for (const [rack, total, words] of [
    [[], 0, "No tiles left."],
    [["R13", "K2"], 15, "The tiles add up to 15."],
    [["R13", "J"], 38, "13 + 25 for the joker = 38."],
    [["J", "B1", "J"], 61, "1 + 2 × 30 for the jokers = 61."],
    [["J"], 25, "25 for the joker."],
  ]) {
    assert.equal(working.rackWorking(rack, total), words);
  }
});

test("collected points show the subtraction, the sum and the share", () => {
  const lines = (totals, points, winners) =>
    totals.map((_total, seat) => working.collectWorking({ totals, points, winners }, seat));
  assert.deepEqual(lines([0, 67], [67, -67], [0]), ["Gain: 67.", "Loss: 67."]);
  assert.deepEqual(lines([9, 67, 20, 4], [69, -58, -11, 0], [0]), [
    "Gain: 58 + 11 = 69.",
    "Loss: 67 − the winner's 9 = 58.",
    "Loss: 20 − the winner's 9 = 11.",
    "No loss, but no win after resigning.",
  ]);
  assert.equal(lines([5, 5, 9], [2, 2, -4], [0, 1])[1], "Gain: 4 ÷ 2 = 2.");
  assert.equal(
    lines([5, 5, 9, 8], [3, 3, -4, -3], [0, 1])[0],
    "Gain: (4 + 3) ÷ 2 = 3, rounded down.",
  );
  assert.equal(lines([5, 5], [0, 0], [0, 1])[0], "There is nothing to gain.");
});

test("a match adds up its rounds, and ranks by rounds won only where the winner collects", () => {
  const sum = (rules, points) => working.matchWorking(rules, points).replaceAll("\u00a0", " ");
  assert.equal(sum(COLLECT, [67, -9, 0]), "+67 − 9 + 0");
  assert.equal(sum(PENALTY, [12, 0]), "12 + 0");
  const seats = [false, false, true, false].map((resigned) => ({ resigned }));
  const sheet = { points: [67, -9, -80, 22], rounds_won: [1, 2, 3, 1] };
  assert.deepEqual(working.ranking(COLLECT, sheet, seats), [1, 0, 3, 2]);
  assert.deepEqual(working.ranking(PENALTY, sheet, seats), [1, 3, 0, 2]);
  const byPoints = { ...COLLECT, match_by_points: true, target: 200 };
  assert.deepEqual(working.ranking(byPoints, sheet, seats), [0, 3, 1, 2]);
  assert.equal(
    working.matchRule(byPoints, 20),
    "The most points in all wins. The match ends when a total reaches 200, or with round 20.",
  );
});
