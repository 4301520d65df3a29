/** The solver page: enter a position, then see its best play or have a play of one's own judged. */

import { linkedQuery } from "../analysis/position.js";
import { Referee } from "../analysis/referee.js";
import { stepList } from "../analysis/steps.js";
import { Board } from "../board/board.js";
import { ApiError, api } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { button, byId, fill, h, icon } from "../lib/dom.js";
import { keysOf, submitting } from "../lib/forms.js";
import { _, ngettext } from "../lib/i18n.js";
import { isCleanRow, rowsOf } from "../lib/notation.js";
import { recall } from "../lib/preferences.js";
import { openMenu, openTyping, solveOptions } from "./dialogs.js";
import { Editor } from "./editor.js";
import { SolverState } from "./state.js";

/** @import { SolveAnswer } from "../protocol.js" */

const board = new Board({ table: byId("table"), rack: byId("rack") });
const state = new SolverState();
const editor = new Editor(board, state);
const referee = new Referee(board);
const panel = byId("panel");

/** The page's three tabs. Each fills the panel, and controls the board until its signal aborts. */
const MODES = { enter, solve, judge };
/** @type {keyof typeof MODES} */
let mode = "enter";
let leaving = new AbortController();

/** @param {keyof typeof MODES} name */
async function show(name) {
  leaving.abort();
  leaving = new AbortController();
  mode = name;
  byId("analysis").dataset.mode = name;
  for (const tab of Object.keys(MODES))
    byId(tab).setAttribute("aria-pressed", String(tab === name));
  await MODES[name](leaving.signal);
}

/** @param {AbortSignal} signal */
function enter(signal) {
  fill(panel, editor.open(signal));
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const { position } = state;
  if (!isReady()) return;
  fill(
    panel,
    openedCheckbox(),
    h("p", { class: "verdict", role: "status" }, _("Looking for the best play…")),
  );
  /** @type {SolveAnswer} */
  let play;
  try {
    play = await api("POST /api/solve", { body: { ...position, ...solveOptions(), steps: true } });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return signal.aborted || explain(error.message);
  }
  if (signal.aborted) return;
  if (!play.tiles) return explain(_("No tile can be laid this turn."), openedCheckbox());
  const { list, buttons } = stepList(board, position, play);
  const { laid = [], steps = [] } = play;
  const rack = [...position.rack];
  for (const face of laid) rack.splice(rack.indexOf(face), 1);
  const apply = () => applyPlay(steps[steps.length - 1].table, rack);
  const points = h("small", {}, ngettext("{count} point", "{count} points", play.points));
  const headline = rack.length
    ? ngettext("Lay {count} tile", "Lay {count} tiles", play.tiles)
    : _("You can go out!");
  fill(
    panel,
    h(
      "div",
      { class: "panel-heading" },
      h("h2", { "aria-live": "polite" }, headline, " ", points),
      openedCheckbox(),
    ),
    list,
    h("div", { class: "analysis-buttons" }, buttons, applyButton(apply)),
  );
}

/** @param {AbortSignal} signal */
function judge(signal) {
  if (!isReady()) return;
  const apply = applyButton(() => applyPlay(board.table, board.rack));
  fill(
    panel,
    h("div", { class: "panel-heading" }, h("h2", {}, _("Is this play legal?")), openedCheckbox()),
    referee.element,
    h("div", { class: "analysis-buttons" }, referee.buttons, apply),
  );
  referee.watch(state.position, (legal) => {
    apply.disabled = !legal;
    return legal ? _("This play is legal.") : _("Move the tiles as the play would leave them.");
  });
  signal.addEventListener("abort", () => referee.stop());
}

/** Show the position, and say so if there is nothing to play with yet. */
function isReady() {
  const { position, problems } = state;
  board.mode = "view";
  board.load(position);
  board.flag(
    problems.map(({ place }) => board.table.map(String).indexOf(String(position.table[place]))),
  );
  const fault = position.rack.length
    ? problems[0]?.message
    : _("First enter the tiles on the rack.");
  if (fault) explain(fault);
  return !fault;
}

/** @param {string} message @param {Node} [option] */
function explain(message, option) {
  const back = button([icon("pencil"), _("Change the tiles")], () => show("enter"));
  const verdict = h("div", { class: "verdict", role: "status" }, h("p", {}, message));
  fill(panel, option, verdict, h("div", { class: "analysis-buttons" }, back));
}

function openedCheckbox() {
  const onchange = async () => {
    state.change({ opened: !state.position.opened });
    await show(mode);
    document.getElementById("opened")?.focus();
  };
  const box = h("input", {
    type: "checkbox",
    id: "opened",
    checked: state.position.opened,
    onchange,
  });
  return h("label", { class: "check" }, box, _("Already opened"));
}

/** @param {() => void} onclick */
function applyButton(onclick) {
  return button(_("Apply"), onclick, "primary");
}

/** The play was made: this is where the next turn starts. @param {string[][]} table @param {string[]} rack */
function applyPlay(table, rack) {
  state.change({ table, rack, opened: true });
  show("enter");
  byId("enter").focus();
  toast(_("Now enter what you draw and what the others lay."));
}

const refresh = () => show(mode);
for (const name of keysOf(MODES)) {
  byId(name).addEventListener("click", () => show(name));
}
byId("type").addEventListener("click", () => openTyping(state, refresh));
byId("more").addEventListener(
  "click",
  submitting(() => openMenu(state, refresh)),
);

async function start() {
  const linked = linkedQuery();
  try {
    // A lone row that this page wrote into its address stays as entered. As text it would be cut.
    const row = linked && isCleanRow(linked.table) ? { table: rowsOf(linked.table) } : {};
    await state.read({ ...(linked ?? recall("solver-rules", {})), ...row });
  } catch (error) {
    if (!(error instanceof ApiError) || !linked) throw error;
    // The link's rules may still be good, if only its tiles are at fault.
    await state.read({ ...linked, table: "", rack: "" }).catch(() => state.read({}));
    openTyping(state, refresh, { ...linked, error: error.message });
  }
  await refresh();
}

start();
