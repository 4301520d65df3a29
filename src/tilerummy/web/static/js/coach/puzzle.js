/** The puzzle page: go out in one turn. The referee judges, so any legal solution counts. */

import { link, linkedQuery, share } from "../analysis/position.js";
import { Referee } from "../analysis/referee.js";
import { showPlay } from "../analysis/steps.js";
import { Board } from "../board/board.js";
import { ApiError, api } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { button, byId, fill, h, icon, iconButton } from "../lib/dom.js";
import { submitting } from "../lib/forms.js";
import { PRESET_NAMES, ruleSentence } from "../lib/house-rules.js";
import { _, language, ngettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";
import { choosePuzzle, GRADES, newPuzzle } from "./puzzle-menu.js";

/** @import { Presets, Puzzle } from "../protocol.js" */

const board = new Board({ table: byId("table"), rack: byId("rack") });
const referee = new Referee(board);
/** @type {Presets["presets"]} */
let presets = {};
/** The link of the puzzle on the board, under which its draft is kept through a reload. */
let shown = "";

/** @param {Puzzle & {day?: string}} puzzle */
function show(puzzle) {
  const { position, grade, day } = puzzle;
  const heading = day ? _("Daily puzzle, {date}", { date: dayName(day) }) : _("Go out in one turn");
  const rules = Object.keys(position.options).length
    ? _("House rules")
    : PRESET_NAMES[position.rules];
  const about = h(
    "button",
    { type: "button", onclick: () => openDialog(_("About this puzzle"), notes(puzzle)) },
    rules,
  );
  fill(byId("about"), h("h1", {}, heading), h("p", {}, GRADES[grade], " · ", about));

  const solution = button(
    [icon("bulb"), _("Solution")],
    submitting(() => showPlay(_("Solution"), position)),
  );
  const another = submitting(async () => open(await newPuzzle(position.rules, grade)));
  const next = button([_("Next puzzle"), icon("forward")], another, "primary");
  const sharing = iconButton("share", _("Share"), () => share("/puzzle", position));
  const buttons = h("div", { class: "analysis-buttons" }, referee.buttons, sharing, solution, next);
  fill(byId("panel"), referee.element, buttons, notes(puzzle));

  const kept = recall("puzzle-draft", { link: "", draft: {} });
  shown = link("/puzzle", position);
  referee.watch(position, (legal) => {
    const left = board.rack.length;
    const solved = legal && left === 0;
    solution.hidden = solved;
    next.hidden = !solved;
    byId("analysis").classList.toggle("solved", solved);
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
  if (kept.link === shown) board.restore(kept.draft);
}

/** @param {Puzzle & {day?: string}} puzzle */
function open(puzzle) {
  history.pushState(null, "", puzzle.day ? "/puzzle" : link("/puzzle", puzzle.position));
  show(puzzle);
  referee.element.focus();
}

/** How to move, and only those rules that bear on one turn. @param {Puzzle} puzzle */
function notes({ position, cuts }) {
  const effort = cuts
    ? ngettext("{count} meld must be rearranged.", "{count} melds must be rearranged.", cuts)
    : _("No meld needs to be rearranged.");
  const rules = { ...presets[position.rules], ...position.options };
  /** @type {(keyof typeof rules)[]} */
  const opening = position.opened ? [] : ["opening_minimum", "opening", "table_on_opening"];
  const sentences = [
    _("Drag tiles, or tap them and then tap where they should go."),
    ruleSentence("rearrange", rules.rearrange),
    ...opening.map((option) => ruleSentence(option, rules[option])),
    effort,
    _("Any legal solution counts."),
  ];
  return h(
    "ul",
    { class: "bullets notes" },
    sentences.map((sentence) => h("li", {}, sentence)),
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

async function showLinked() {
  const linked = linkedQuery();
  try {
    if (linked) return show(await api("POST /api/puzzle", { body: linked }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    openDialog(_("This link is no puzzle"), h("p", { role: "alert" }, error.message));
  }
  show(await api("GET /api/puzzle/daily"));
}

board.addEventListener("render", () => {
  if (shown) remember("puzzle-draft", { link: shown, draft: board.save() });
});
byId("more").addEventListener("click", () => choosePuzzle(open));
addEventListener("popstate", showLinked);
api("GET /api/presets").then((answer) => {
  presets = answer.presets;
  return showLinked();
});
