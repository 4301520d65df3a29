import assert from "node:assert/strict";
import { test } from "node:test";
import { missedBy } from "../../src/tilerummy/web/static/js/play/missed.js";

const NOTHING = { timeouts: 0, thrown: [], botTurns: 0, botLaid: 0, resigned: [] };
const CHANGES = ["minded", "returned", "freed", "taken"];

/** What seat 0 missed of a story such as "0 drew, 1 laid". Each play lays three tiles. */
function missed(story, { read, seat = 0, ...mine } = {}) {
  const events = story.split(", ").map((words, index) => {
    const [seat, type, tile] = words.split(" ");
    const kind = CHANGES.includes(type) ? { type: "seat", change: type } : { type };
    return { revision: index + 1, seat: Number(seat), tile, tiles: ["R1", "R2", "R3"], ...kind };
  });
  return missedBy(events, [mine, {}, {}], seat, read);
}

test("timeouts are told until the player moves, or has read of them", () => {
  const late = "0 dealt, 0 drew, 0 timed_out, 0 discarded R5, 1 drew, 1 timed_out";
  const twice = `${late}, 0 timed_out, 0 drew, 0 discarded J, 1 drew`;
  assert.deepEqual(missed(late), { ...NOTHING, timeouts: 1, thrown: ["R5"] });
  assert.deepEqual(missed(twice), { ...NOTHING, timeouts: 2, thrown: ["R5", "J"] });
  assert.deepEqual(missed(twice, { read: 6 }), { ...NOTHING, timeouts: 1, thrown: ["J"] });
  assert.deepEqual(missed(`${twice}, 0 drew`), NOTHING);
});

test("a bot's turns are counted, even if it had the seat before the deal", () => {
  const turns = "0 laid, 0 drew, 0 discarded R1, 1 drew, 0 drew, 1 drew";
  const two = { ...NOTHING, botTurns: 2, botLaid: 3 };
  assert.deepEqual(missed(`0 laid, 1 drew, 0 minded, ${turns}, 0 returned`), two);
  assert.deepEqual(missed(`0 laid, 1 drew, 0 freed, ${turns}, 0 taken`), two);
  assert.deepEqual(missed(`0 dealt, ${turns}, 0 returned`), two);
  assert.deepEqual(missed(`0 dealt, ${turns}`, { minded: true }), two);
  assert.deepEqual(missed(`0 minded, ${turns}, 0 returned, 0 drew`), NOTHING);
  assert.deepEqual(missed(`1 minded, ${turns}, 1 returned`), NOTHING);
});

test("resignations are told to everybody else", () => {
  const story = "0 drew, 1 resigned, 1 drew";
  assert.deepEqual(missed(story).resigned, [1]);
  assert.deepEqual(missed(story, { seat: null }).resigned, [1]);
  assert.deepEqual(missed(`${story}, 0 drew`), NOTHING);
  assert.deepEqual(missed("0 resigned, 0 laid", { resigned: true }), NOTHING);
});
