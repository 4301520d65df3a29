/**
 * The strategy lessons' positions, under the Greek rules, with every number that their words use.
 * tests/coach/test_lessons.py has the solver count each again.
 *
 * @typedef {object} StrategyPosition
 * @property {string} table
 * @property {string} rack
 * @property {string} discards
 * @property {string} [play] the table after a play that may be laid or held. With none, the
 *   question is what to throw
 * @property {string[]} right the tiles to throw, or `lay` or `hold`
 * @property {string} outs the unseen tiles that let the learner go out, after the right choice
 * @property {number} otherOuts how many do after the best of the other choices
 * @property {number} [saved] the points that the right choice takes off the rack, beside that one
 * @property {string} [helped] the unseen tiles that fit the table only once the play is laid
 */

/** @satisfies {Record<string, StrategyPosition>} */
export const POSITIONS = {
  throw: {
    table: "R10 R11 R12 | Y11 K11 B11",
    rack: "R9 Y2 K4 K5 B13",
    discards: "Y7 B1 R2 K9 Y5 B8",
    right: ["B13"],
    outs: "K3 K3 K6 K6 J J",
    otherOuts: 6,
    saved: 11,
  },
  count: {
    table: "Y10 Y11 Y12 | R13 K13 B13",
    rack: "R5 R6 K8 K9",
    discards: "R4 Y2 B9 K1 B3 R7 Y6 R4",
    right: ["R5", "R6"],
    outs: "K7 K7 K10 K10 J J",
    otherOuts: 3,
  },
  joker: {
    table: "R10 R11 R12 | Y13 K13 B13",
    rack: "K7 K8 J Y4 B4 B10",
    discards: "Y7 B1 R2 K12 Y1 B8",
    play: "R10 R11 R12 | Y13 K13 B13 | K7 K8 J",
    right: ["hold"],
    outs: "R4 R4 K4 K4 K6 K6 K9 K9 J",
    otherOuts: 7,
  },
  hold: {
    table: "K10 K11 K12 | R13 Y13 B13",
    rack: "R5 R6 K9",
    discards: "Y7 B1 R2 K3 Y1 B8",
    play: "K9 K10 K11 K12 | R13 Y13 B13",
    right: ["hold"],
    outs: "R4 R4 R7 R7 J J",
    otherOuts: 0,
  },
  help: {
    table: "K10 K11 K12 | R13 Y13 B13",
    rack: "B4 B5 B6 Y6 Y7 Y8 R1 R2 K4",
    discards: "Y1 B1 R9 K3 Y11 B10",
    play: "K10 K11 K12 | R13 Y13 B13 | B4 B5 B6 | Y6 Y7 Y8",
    right: ["hold"],
    outs: "R3 R3 J J",
    otherOuts: 4,
    helped: "Y5 Y5 Y9 Y9 B3 B3 B7 B7",
  },
  lay: {
    table: "K8 K9 K10 | R13 Y13 B13 | Y3 Y4 Y5 | B5 B6 B7",
    rack: "R12 Y12 B12 R5 R6 K2",
    discards: "Y7 B1 R2 K4 Y1 B8 K12 K12",
    play: "K8 K9 K10 | R13 Y13 B13 | Y3 Y4 Y5 | B5 B6 B7 | R12 Y12 B12",
    right: ["lay"],
    outs: "R4 R4 R7 R7 J J",
    otherOuts: 6,
    saved: 36,
  },
};
