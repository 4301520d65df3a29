/** Each house rule as a plain question with a picture. The commonest come first. No DOM. */

import { _ } from "../lib/i18n.js";

/** @import { Rules } from "../protocol.js" */
/**
 * What one answer means for another, with the change that would settle it.
 * @typedef {object} Catch
 * @property {(rules: Rules) => boolean} applies
 * @property {string} words
 * @property {[label: string, changes: Partial<Rules>]} remedy
 * @property {boolean} [rulesOut] whether the question cannot be answered meanwhile
 */
/**
 * @typedef {object} Question
 * @property {string} text
 * @property {string[]} picture rows of tiles ("?" is one face down), and signs between them
 * @property {boolean} [yes] the value that "Yes" stands for. Without it, the answers are sentences
 * @property {string} [blank] for a number that may be left out: what that means
 * @property {Catch} [catch]
 */

/** How many of the questions are shown before the rest are unfolded. */
export const COMMON = 5;

/** @type {Record<keyof Rules, Question>} */
export const QUESTIONS = {
  locked_jokers: {
    text: _("May a meld with a joker be cut?"),
    picture: ["K3", "←", "K4 K5 J K7"],
    yes: false,
  },
  one_after_13: { text: _("May a 1 follow the 13?"), picture: ["R12 R13 R1"], yes: true },
  target: {
    text: _("Up to what total do you play?"),
    picture: ["B13 Y9", "+ … = 200"],
    blank: _("Leave it empty to play a set number of rounds."),
    catch: {
      applies: (rules) => rules.target > 0 && rules.scoring === "collect" && !rules.match_by_points,
      words: _("Whoever has won the most rounds still wins."),
      remedy: [_("Let points decide"), { match_by_points: true }],
    },
  },
  take_discard: {
    text: _("May you take the last discard?"),
    picture: ["Y7", "→", "Y5 Y6"],
    yes: true,
    catch: {
      applies: ({ discard }) => !discard,
      words: _("Under these rules nobody discards."),
      remedy: [_("Play with discards"), { discard: true, take_discard: true }],
      rulesOut: true,
    },
  },
  opening_jokers: { text: _("May you open with a joker?"), picture: ["B9 B10 J"], yes: true },
  opening_minimum: { text: _("How many points to open?"), picture: ["R10 Y10 K10", "= 30"] },
  opening: { text: _("One meld to open, or several?"), picture: ["R4 R5 R6", "+", "K5 Y5 B5"] },
  table_on_opening: {
    text: _("May you use the table as you open?"),
    picture: ["K9 K10 K11", "+", "B4"],
    yes: true,
  },
  rearrange: { text: _("How may melds be cut?"), picture: ["K2", "←", "K3 K4 K5"] },
  draw: { text: _("When do you draw?"), picture: ["? ? ?", "→", "R8"] },
  discard: { text: _("Do you discard after drawing?"), picture: ["R3 R4", "→", "B12"], yes: true },
  scoring: { text: _("How do you score?"), picture: ["Y2 K7 B11", "= 20"] },
  match_by_points: {
    text: _("Do points alone decide the match?"),
    picture: ["R13 B12", ">", "K1", "+", "Y2"],
    yes: true,
    catch: {
      applies: ({ scoring }) => scoring !== "collect",
      words: _("With penalty points they always do."),
      remedy: [_("Let the winner collect"), { scoring: "collect", match_by_points: true }],
      rulesOut: true,
    },
  },
  joker_penalty: { text: _("What does a joker left on the rack cost?"), picture: ["J"] },
  tiles: { text: _("Which set of tiles?"), picture: ["R7 R7 R7", "J J J J"] },
};

/**
 * The options that decide what can be laid in one turn, or what that is worth.
 * @type {(keyof Rules)[]}
 */
export const OF_A_PLAY = [
  "locked_jokers",
  "one_after_13",
  "opening_jokers",
  "opening_minimum",
  "opening",
  "table_on_opening",
  "rearrange",
  "joker_penalty",
  "tiles",
];

/**
 * Whether the other rules leave this option no meaning.
 * @param {keyof Rules} option
 * @param {Rules} rules
 */
export function isRuledOut(option, rules) {
  const found = QUESTIONS[option].catch;
  return Boolean(found?.rulesOut && found.applies(rules));
}
