/** The puzzle page: go out in one turn. The referee judges, so any legal solution counts. */

import { linkButton, rulesName, snugBoard } from "../analysis/controls.js";
import { Drafts } from "../analysis/drafts.js";
import { link, linkedQuery, share } from "../analysis/position.js";
import { Referee } from "../analysis/referee.js";
import { showPlay } from "../analysis/steps.js";
import { ApiError, api } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { button, byId, fill, h, icon, iconButton } from "../lib/dom.js";
import { submitting } from "../lib/forms.js";
import { ruleSentence } from "../lib/house-rules.js";
import { _, language, ngettext } from "../lib/i18n.js";
import { Retrier } from "../lib/retry.js";
import { myStreak, streakLine } from "../record/streak.js";
import { choosePuzzle, GRADES, isSolved, newPuzzle, noteSolved } from "./puzzle-menu.js";

/** @import { Presets, Puzzle, Rules, Streak } from "../protocol.js" */

const board = snugBoard(byId("table"), byId("rack"));
const referee = new Referee(board, new Drafts("puzzle-draft"));
const retrier = new Retrier();
/** @type {Presets["presets"] | undefined} */
let presets;
const more = /** @type {HTMLButtonElement} */ (byId("more"));

/** @param {Puzzle & {day?: string}} puzzle */
function show(puzzle) {
  const { position, grade, day } = puzzle;
  const heading = day ? _("Daily puzzle, {date}", { date: dayName(day) }) : _("Go out in one turn");
  const about = linkButton(rulesName(position), () =>
    openDialog(_("About this puzzle"), notes(puzzle)),
  );
  const done = h("strong", { hidden: !isSolved(day) }, icon("check"), _("Solved"), " · ");
  fill(byId("about"), h("h1", {}, heading), h("p", {}, day && done, GRADES[grade], " · ", about));
  /** It also ticks a puzzle solved on another device. @param {Streak | null} streak */
  const showStreak = (streak) => {
    if (!streak?.today) return;
    fill(done, icon("check"), streak.current > 1 ? streakLine(streak) : _("Solved"), " · ");
    done.hidden = false;
  };
  if (day) myStreak().then(showStreak);

  const solution = button(
    [icon("bulb"), _("Solution")],
    submitting(() => showPlay(_("Solution"), position)),
  );
  const another = submitting(async () => open(await newPuzzle(position, grade)));
  const next = button([_("Next puzzle"), icon("forward")], another, "primary");
  const sharing = iconButton("share", _("Share"), () => share("/puzzle", position));
  const buttons = h("div", { class: "analysis-buttons" }, referee.buttons, sharing, solution, next);
  fill(byId("panel"), referee.verdict.element, buttons, notes(puzzle));

  referee.watch(position, link("/puzzle", position), (legal) => {
    const left = board.rack.length;
    const solved = legal && left === 0;
    solution.hidden = solved;
    next.hidden = !solved;
    byId("analysis").classList.toggle("solved", solved);
    if (solved && day) {
      noteSolved(day).then(showStreak);
      done.hidden = false;
    }
    if (solved) return _("Solved! You went out.");
    if (legal) {
      return ngettext(
        "Legal so far. {count} tile to go.",
        "Legal so far. {count} tiles to go.",
        left,
      );
    }
    const task = _("Lay every tile of your rack in one turn.");
    return position.opened ? task : `${task} ${_("You have not opened yet.")}`;
  });
}

/** @param {Puzzle & {day?: string}} puzzle */
function open(puzzle) {
  retrier.cancel();
  history.pushState(null, "", puzzle.day ? "/puzzle" : link("/puzzle", puzzle.position));
  show(puzzle);
  referee.verdict.element.focus();
}

/** How to move, and only those rules that bear on one turn. @param {Puzzle} puzzle */
function notes({ position, cuts }) {
  const effort = cuts
    ? ngettext("{count} meld must be rearranged.", "{count} melds must be rearranged.", cuts)
    : _("No meld needs to be rearranged.");
  const rules = { .../** @type {Rules} */ (presets?.[position.rules]), ...position.options };
  /** @type {(keyof typeof rules)[]} */
  const opening = position.opened
    ? []
    : ["opening_minimum", "opening", "table_on_opening", "opening_jokers"];
  /** @type {(keyof typeof rules)[]} */
  const ofMelds = ["rearrange", "locked_jokers", "one_after_13"];
  const sentences = [
    _("Drag tiles, or tap them and then tap where they should go."),
    ...[...ofMelds, ...opening].map((option) => ruleSentence(option, rules[option])),
    effort,
    _("Any legal solution counts."),
  ];
  return h(
    "ul",
    { class: "bullets notes" },
    sentences.map((sentence) => sentence && h("li", {}, sentence)),
  );
}

/** @param {string} day */
function dayName(day) {
  return new Date(day).toLocaleDateString(language, {
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
}

/** The puzzle of this page's address. Until it has come, no draft is touched. */
async function showLinked() {
  referee.stop();
  board.mode = "view";
  board.load({ table: [] });
  byId("analysis").classList.remove("solved");
  fill(byId("about"), h("h1", {}, _("Puzzles")));
  const waiting = h("p", {}, _("Setting up the tiles…"));
  fill(byId("panel"), h("div", { class: "verdict", role: "status" }, retrier.notice, waiting));
  const body = linkedQuery();
  const request = async () => {
    presets ??= (await api("GET /api/presets")).presets;
    more.disabled = false;
    return body ? api("POST /api/puzzle", { body }) : api("GET /api/puzzle/daily");
  };
  try {
    show(await retrier.ask(request));
  } catch (error) {
    if (!(error instanceof ApiError) || !body) throw error;
    openDialog(_("This link is no puzzle"), h("p", { role: "alert" }, error.message));
    history.replaceState(null, "", "/puzzle");
    await showLinked();
  }
}

more.addEventListener("click", () => choosePuzzle(open));
addEventListener("popstate", showLinked);
byId("analysis").scrollIntoView({ block: "nearest" });
showLinked();
