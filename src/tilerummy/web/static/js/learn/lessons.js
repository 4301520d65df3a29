/** The tutorial's lessons, under the Greek rules. */

import { _ } from "../lib/i18n.js";

/**
 * A lesson with an `answer` is passed by pressing Done on any legal play that lays as many tiles.
 * The one without is the draw and the discard.
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} task
 * @property {string} table
 * @property {string} rack
 * @property {string} [answer]
 * @property {boolean} [unopened]
 * @property {string} praise
 */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: _("Runs"),
    task: _("A run is three or more numbers in a row, in one colour. Lay red 4, 5 and 6."),
    table: "",
    rack: "R4 R5 R6 Y9 K2 B12",
    answer: "R4 R5 R6",
    praise: _("That is a run. You win by getting rid of all your tiles."),
  },
  {
    title: _("Groups"),
    task: _("A group is one number in three or four different colours. Find it and lay it."),
    table: "R4 R5 R6",
    rack: "R1 Y9 K2 K9 B9 B12",
    answer: "R4 R5 R6 | Y9 K9 B9",
    praise: _("That is a group. Runs and groups are both called melds."),
  },
  {
    title: _("Your first meld"),
    task: _("In a game, your first meld must add up to 30 or more. Which of yours does?"),
    table: "",
    rack: "R7 Y7 K7 B9 B10 B11 K1",
    answer: "B9 B10 B11",
    unopened: true,
    praise: _("9 + 10 + 11 = 30. You have opened, and now any meld will do."),
  },
  {
    title: _("Draw and discard"),
    task: _("Whether you play or not, your turn ends like this: draw a tile, then discard one."),
    table: "B9 B10 B11",
    rack: "R2 R3 Y7 K7 K13",
    praise: _("Your turn is over. Keep the tiles that are close to making a meld."),
  },
  {
    title: _("Add to a run"),
    task: _("The melds on the table are everyone's. Add your red 5 and red 9 to this run."),
    table: "R6 R7 R8",
    rack: "R5 R9 K12",
    answer: "R5 R6 R7 R8 R9",
    praise: _("A run can grow at both ends, from 1 up to 13."),
  },
  {
    title: _("Add to a group"),
    task: _("This group lacks a colour. Give it the tile that it is missing."),
    table: "R8 Y8 K8",
    rack: "R8 B8 B3",
    answer: "R8 Y8 K8 B8",
    praise: _("With all four colours, the group is full."),
  },
  {
    title: _("Cut off a tile"),
    task: _("Add your 6 to the run. Then take the black 2 from it, and lay it with your two 2s."),
    table: "K2 K3 K4 K5",
    rack: "K6 Y2 B2 R11",
    answer: "K3 K4 K5 K6 | K2 Y2 B2",
    praise: _("Three tiles gone, thanks to one that you borrowed."),
  },
  {
    title: _("Split a run"),
    task: _("Put your blue 4 on the middle of this run, and it becomes two runs."),
    table: "B2 B3 B4 B5 B6",
    rack: "B4 Y10",
    answer: "B2 B3 B4 | B4 B5 B6",
    praise: _("Each of the two runs now has a 4."),
  },
  {
    title: _("Three must stay"),
    task: _(
      "Every meld must keep three of the tiles that it had. Lay your 2s with a borrowed one.",
    ),
    table: "K2 K3 K4 | R2 R3 R4 R5",
    rack: "Y2 B2 K5 B13",
    answer: "K2 K3 K4 | R3 R4 R5 | R2 Y2 B2",
    praise: _("Red 3, 4 and 5 stay. The black run had no tile to spare."),
  },
  {
    title: _("Swap a joker"),
    task: _("A joker stands for any tile. Put your red 6 on it, then lay it with your 9 and 10."),
    table: "R5 J R7",
    rack: "R6 K9 K10",
    answer: "R5 R6 R7 | K9 K10 J",
    praise: _("Your rack is empty, so you win the round!"),
  },
];
