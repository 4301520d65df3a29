/** What the two kinds of puzzle share on their page. */

import { linkButton, rulesName, snugBoard } from "../analysis/controls.js";
import { Drafts } from "../analysis/drafts.js";
import { Referee } from "../analysis/referee.js";
import { openDialog } from "../lib/dialogs.js";
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isWaiting, noteAttempt, ratingLine } from "./rating.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Position, PuzzleAttempt } from "../protocol.js" */

export const board = snugBoard(byId("table"), byId("rack"));
export const referee = new Referee(board, new Drafts("puzzle-draft"));
export const { verdict } = referee;

const rating = h("p", { class: "puzzle-rating" });
verdict.element.append(rating);
let showing = new AbortController();

/** Leave the puzzle that is shown. The signal aborts when the next one is left too. */
export function clearPage() {
  showing.abort();
  showing = new AbortController();
  referee.stop();
  fill(rating);
  markSolved(false);
  return showing.signal;
}

/** @param {boolean} solved */
export const markSolved = (solved) => byId("analysis").classList.toggle("solved", solved);

/**
 * @param {string} heading
 * @param {Child[]} labels what goes before the name of the rules
 * @param {Position} position
 * @param {() => Child | Child[]} about what that name opens
 */
export function showHeading(heading, labels, position, about) {
  const rules = linkButton(rulesName(position), () => openDialog(_("About this puzzle"), about()));
  fill(byId("about"), h("h1", {}, heading), h("p", {}, labels, rules));
}

/** @param {(string | false | undefined)[]} sentences @param {number} difficulty */
export function notesList(sentences, difficulty) {
  const items = [...sentences, _("Difficulty: {difficulty}.", { difficulty })];
  return h(
    "ul",
    { class: "bullets notes" },
    items.map((sentence) => sentence && h("li", {}, sentence)),
  );
}

/**
 * Have an attempt rated, and say under the verdict what came of it.
 * @param {string} link
 * @param {PuzzleAttempt["answer"]} answer
 */
export async function rate(link, answer) {
  const { signal } = showing;
  const rated = await noteAttempt(link, answer);
  if (signal.aborted) return;
  const waits = isWaiting(link);
  fill(rating, rated ? ratingLine(rated) : waits && _("It will count once you are back online."));
  if (waits) addEventListener("online", () => rate(link, answer), { once: true, signal });
}
