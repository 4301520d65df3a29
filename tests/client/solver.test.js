import assert from "node:assert/strict";
import { test } from "node:test";
import { Entry, minus } from "../../src/tilerummy/web/static/js/solver/entry.js";
import { withTileAppended } from "../../src/tilerummy/web/static/js/solver/placement.js";

test("only a meld that was chosen grows at its start", () => {
  const run = ["R5", "R6", "R7"];
  assert.deepEqual(withTileAppended([run], "R4"), [run, ["R4"]]);
  assert.deepEqual(withTileAppended([run], "R4", true), [["R4", ...run]]);
  assert.deepEqual(withTileAppended([run], "R6", true), [run, ["R6"]]);
});

test("what a neighbour laid counts each copy", () => {
  assert.deepEqual(minus(["B4", "J", "B4", "B5"], ["B4", "B5", "K1"]), ["J", "B4"]);
});

test("a change that changes nothing takes no undo", () => {
  const entry = new Entry({ table: [], rack: [] });
  entry.change({ rack: ["R1"] });
  entry.change({ rack: ["R1"] });
  entry.undo();
  assert.deepEqual([entry.position.rack, entry.past], [[], []]);
});
