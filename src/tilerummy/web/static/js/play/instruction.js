/** The one thing that the player should do next: a sentence, and what the main button does. */

import { tileName } from "../board/tiles.js";
import { _, ngettext } from "../lib/i18n.js";
import { subjectName } from "../lib/seats.js";
import { isPlayedByBot } from "./seats.js";
import { headline } from "./winners.js";

/** @import { ProblemInfo, RoundInfo, Rules, State } from "../protocol.js" */
/** @import { Discarding } from "./discarding.js" */
/** @import { Page } from "./page.js" */
/**
 * @typedef {object} Instruction
 * @property {string} [text] with none, the prompt keeps its last sentence
 * @property {import("./prompt.js").Tone} [tone]
 * @property {"place" | "lay" | "reset" | "draw" | "pass" | "discard" | "scores" | "home" | "own"} [action]
 * @property {() => unknown} [run] what the action "own" does
 * @property {string} label the main button's
 */

/**
 * @param {Page} page
 * @param {ProblemInfo[] | null} problems
 * @param {Discarding} discard
 * @returns {Instruction}
 */
export function currentInstruction(page, problems, discard) {
  const { state, board } = page;
  if (!state?.round) return { text: _("Connecting…"), label: "" };
  const { round, seats, you } = state;
  if (round.phase === "over") {
    return { text: headline(state), tone: "turn", action: "scores", label: _("Score sheet") };
  }
  if (you.seat !== null && seats[you.seat].resigned) {
    const text = _("You have resigned. A bot is playing your tiles.");
    return { text, action: "home", label: _("Home") };
  }
  if (!page.myTurn) {
    const override = page.offTurn.map((ask) => ask()).find(Boolean);
    return { ...waiting(page, state, round, problems), ...override };
  }
  if (round.phase === "discard") return discarding(discard);
  if (round.phase === "draw") {
    const text = _("Well played. Now draw a tile from any stack.");
    return { text, tone: "turn", action: "draw", label: _("Draw a tile") };
  }
  if (board.selected.length) return placing(board.table.length > 0);
  return board.changed ? judged(problems) : beginning(round, state.rules);
}

/**
 * @param {Page} page
 * @param {State} state
 * @param {RoundInfo} round
 * @param {ProblemInfo[] | null} problems
 * @returns {Instruction}
 */
function waiting({ board }, { seats, you }, round, problems) {
  const label = you.seat === null ? "" : _("Please wait");
  // The timer, or a bot that is about to hand the seat back, has this player's turn for a moment.
  if (round.turn === you.seat) return { label };
  const name = subjectName(seats, round.turn);
  const playing =
    seats[round.turn].awaited && !isPlayedByBot(seats[round.turn])
      ? _("Waiting for {name} to be ready…", { name })
      : _("{name} is playing…", { name });
  if (board.selected.length) return { ...placing(board.table.length > 0), tone: undefined };
  const isElsewhere = seats[round.turn].kind === "person" && !you.seats.includes(round.turn);
  const canPlan = you.seat !== null && isElsewhere;
  const idle = canPlan ? `${playing} ${_("Meanwhile you can try out moves.")}` : playing;
  if (!board.changed) return { text: idle, label };
  const plan = problems?.[0]?.message ?? _("Only you see this plan.");
  return { text: `${playing} ${plan}`, label };
}

/**
 * @param {RoundInfo} round
 * @param {Rules} rules
 * @returns {Instruction}
 */
function beginning(round, rules) {
  const points = rules.opening_minimum;
  const canDraw = round.stack_sizes.some(Boolean);
  if (!canDraw) {
    const text = _("Your turn. The stacks are empty: lay tiles, or pass.");
    return { text, tone: "turn", action: "pass", label: _("Pass") };
  }
  let text =
    rules.draw === "always"
      ? _("Your turn. Lay tiles if you can, then draw one.")
      : _("Your turn. Lay tiles on the table, or draw one.");
  if (points && !round.opened[round.turn]) {
    text =
      rules.opening === "sum"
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
  return { text, tone: "turn", action: "draw", label: _("Draw a tile") };
}

/**
 * @param {boolean} hasMelds
 * @returns {Instruction}
 */
function placing(hasMelds) {
  const text = hasMelds
    ? _("Choose more tiles, or tap the meld or the empty space where they go.")
    : _("Choose all the tiles of your meld, then tap the table.");
  return { text, tone: "turn", action: "place", label: _("Put on the table") };
}

/**
 * @param {ProblemInfo[] | null} problems
 * @returns {Instruction}
 */
function judged(problems) {
  if (!problems) return { action: "lay", label: _("Done") };
  if (problems.length) {
    return { text: problems[0].message, tone: "wrong", action: "reset", label: _("Take back") };
  }
  const text = _("That works. Lay more tiles, or press Done.");
  return { text, tone: "right", action: "lay", label: _("Done") };
}

/**
 * @param {Discarding} discard
 * @returns {Instruction}
 */
function discarding({ chosen, offered, tile }) {
  const face = chosen ?? offered;
  if (!face) {
    const text = _("Tap the tile that you want to discard.");
    return { text, tone: "turn", label: _("Choose a tile") };
  }
  const values = { tile: tileName(face) };
  const text = chosen
    ? _("To throw it, tap the discards or press the button.")
    : _("You drew {tile}. Discard it, or tap another tile.", values);
  const label = _("Discard {tile}", values);
  return { text, tone: "turn", action: tile ? "discard" : undefined, label };
}
