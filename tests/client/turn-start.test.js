import "./stand-in-page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeDraw } from "../../src/tilerummy/web/static/js/play/turn-start.js";

test("the limit on taking discards is given as the reason only once it is reached", () => {
  const state = { rules: { draw: "if-no-play" }, you: { rack: [] } };
  const prompt = (takeable, takes) =>
    beforeDraw(state, { phase: "play", turn: 0, opened: [true], takeable, takes });
  const usual = "Your turn. Lay tiles on the table, or draw one.";
  assert.equal(prompt("R5", 9), `${usual} Or take the discarded red 5.`);
  // The previous player laid tiles, and so threw nothing.
  assert.equal(prompt(null, 9), usual);
  assert.equal(prompt(null, 10), `${usual} After 10 taken in a row, the discard stays.`);
});
