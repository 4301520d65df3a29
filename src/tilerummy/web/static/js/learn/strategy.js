/** The strategy lessons, in words. */

import { _ } from "../lib/i18n.js";
import { POSITIONS } from "./strategy-positions.js";

/** @import { StrategyPosition } from "./strategy-positions.js" */
/**
 * `why` is told after either answer, and is followed by the tiles that it counts.
 * @typedef {StrategyPosition & {name: string, title: string, task: string, why: string}} StrategyLesson
 */

/** @param {StrategyPosition} position */
const numbers = ({ outs, otherOuts, saved = 0, helped = "" }) => ({
  outs: outs.split(" ").length,
  other: otherOuts,
  saved,
  helped: helped.split(" ").length,
});

/** @type {StrategyLesson[]} */
export const STRATEGY = [
  {
    ...POSITIONS.throw,
    name: "throw",
    title: _("What to throw"),
    task: _("Keep tiles that go together or fit the table. Of the rest, throw the highest."),
    why: _(
      "Yellow 2 and blue 13 lead nowhere, and the 13 costs {saved} points more. Without it, these {outs} tiles let you go out:",
      numbers(POSITIONS.throw),
    ),
  },
  {
    ...POSITIONS.count,
    name: "count",
    title: _("Counting tiles"),
    task: _("You must break a pair. Look at the discards: which pair has fewer tiles to wait for?"),
    why: _(
      "Both red 4s and a red 7 are gone, so only {other} tiles complete the red pair. The black pair has {outs}:",
      numbers(POSITIONS.count),
    ),
  },
  {
    ...POSITIONS.joker,
    name: "joker",
    title: _("Jokers"),
    task: _("You could lay black 7 and 8 with your joker. Is it time to part with it?"),
    why: _(
      "On the table, anyone with a black 9 can take it. On your rack it serves either pair, so {outs} tiles let you go out, not {other}:",
      numbers(POSITIONS.joker),
    ),
  },
  {
    ...POSITIONS.hold,
    name: "hold",
    title: _("When to hold"),
    task: _(
      "Your black 9 fits the table. But under the Greek rules, every draw ends in a discard.",
    ),
    why: _(
      "Two tiles never become three. Keep the 9 to throw later, and any of these {outs} completes your run:",
      numbers(POSITIONS.hold),
    ),
  },
  {
    ...POSITIONS.help,
    name: "help",
    title: _("Don't help the others"),
    task: _("Your two runs are ready. Your opponent still has six tiles, and the end is far off."),
    why: _(
      "Laying them brings you no nearer to going out, here or under the classic rules. It gives the others a place for these {helped} tiles:",
      numbers(POSITIONS.help),
    ),
  },
  {
    ...POSITIONS.lay,
    name: "lay",
    title: _("When to lay"),
    task: _("Your opponent has one tile left, and both black 12s are gone. What about your 12s?"),
    why: _(
      "The 12s help nobody else, and cost you {saved} points if the round ends. With them laid, the same {outs} tiles let you go out:",
      numbers(POSITIONS.lay),
    ),
  },
];
