/** What the prompt says on the player's turn while they have neither chosen nor moved a tile. */

import { tileName } from "../board/tiles.js";
import { JOKER, MAX_TAKES } from "../constants.js";
import { _, ngettext } from "../lib/i18n.js";

/** @import { RoundInfo, Rules, State } from "../protocol.js" */

/** @param {(string | false)[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** The points that the player still needs to open. @param {Rules} rules @param {RoundInfo} round */
const needed = (rules, round) => (round.opened[round.turn] ? 0 : rules.opening_minimum);

/** @param {State} state @param {RoundInfo} round */
export function beforeDraw(state, round) {
  const { rules } = state;
  if (round.phase === "play") {
    return joined(layOrDraw(rules, round), otherDraw(round), jokerWarning(state, round));
  }
  const text =
    rules.draw === "first"
      ? _("Your turn. First draw a tile.")
      : _("Well played. Now draw a tile from any stack.");
  return joined(text, otherDraw(round));
}

/** Where the draw comes first. @param {State} state @param {RoundInfo} round */
export function afterDraw(state, round) {
  const { rules } = state;
  const points = needed(rules, round);
  const text = rules.discard
    ? _("Lay tiles if you can, then discard one.")
    : _("Lay tiles, or end your turn.");
  const opening =
    rules.opening === "sum"
      ? ngettext(
          "You open with {count} point in all.",
          "You open with {count} points in all.",
          points,
        )
      : ngettext(
          "You open with one meld worth {count} point.",
          "You open with one meld worth {count} points.",
          points,
        );
  return joined(text, points > 0 && opening, jokerWarning(state, round));
}

/** @param {Rules} rules @param {RoundInfo} round */
function layOrDraw(rules, round) {
  const points = needed(rules, round);
  if (!points) {
    return rules.draw === "always"
      ? _("Your turn. Lay tiles if you can, then draw one.")
      : _("Your turn. Lay tiles on the table, or draw one.");
  }
  return rules.opening === "sum"
    ? ngettext(
        "Your turn. Open with melds worth {count} point in all, or draw a tile.",
        "Your turn. Open with melds worth {count} points in all, or draw a tile.",
        points,
      )
    : ngettext(
        "Your turn. Open with one meld worth {count} point, or draw a tile.",
        "Your turn. Open with one meld worth {count} points, or draw a tile.",
        points,
      );
}

/** The discard that may be taken, or why it may not. @param {RoundInfo} round */
function otherDraw({ takeable, takes }) {
  if (takeable) return _("Or take the discarded {tile}.", { tile: tileName(takeable) });
  return (
    takes >= MAX_TAKES && _("After {count} taken in a row, the discard stays.", { count: takes })
  );
}

/** @param {State} state @param {RoundInfo} round */
function jokerWarning({ rules, you }, round) {
  const matters = !rules.opening_jokers && needed(rules, round) > 0 && you.rack.includes(JOKER);
  return matters && _("A joker cannot open.");
}
