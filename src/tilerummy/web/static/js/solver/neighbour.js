/**
 * Judging another player's play at a real table. Their rack is unknown, so the table is edited
 * until it looks as they left it, and whatever is new on it is taken to have been theirs.
 */

import { Drafts } from "../analysis/drafts.js";
import { Verdict } from "../analysis/referee.js";
import { sameTable } from "../board/faces.js";
import { toast } from "../lib/dialogs.js";
import { button, fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";
import { Editor } from "./editor.js";
import { Entry, minus } from "./entry.js";
import { heading, openedCheckbox, tableIsSound } from "./tab.js";

/** @import { Tab } from "./tab.js" */

/** The table as entered so far, by the table before the play. @type {Drafts<string[][]>} */
const drafts = new Drafts("solver-neighbour");

/** @param {Tab} tab @param {boolean} opened whether they had opened before this play */
export async function judgeNeighbour(tab, opened) {
  if (!(await tableIsSound(tab))) return;
  const { board, state, panel, signal } = tab;
  const before = state.position.table;
  const entry = new Entry({ ...state.position, rack: [] });
  const kept = drafts.get(notation(before));
  if (kept) entry.change({ table: kept });
  const editor = new Editor(board, entry, signal, before);
  const verdict = new Verdict();
  const apply = button(_("Apply"), applyPlay, "primary");
  const takeBack = () => {
    editor.addTo("table");
    entry.change({ table: before });
  };
  const again = button(_("Start again"), takeBack, "again");
  const laid = () => minus(entry.position.table.flat(), before.flat());
  const isUntouched = () => sameTable(entry.position.table, before);
  /** On the table as it now is. @type {Awaited<ReturnType<Verdict["ask"]>> | undefined} */
  let answer;

  function draw() {
    editor.palette.count([...entry.position.table.flat(), ...state.position.rack], state.box);
    apply.disabled = !answer?.legal;
    const problems = answer?.problems ?? [];
    const entering = problems.some(({ places }) => places.some((at) => editor.isUnfinished(at)));
    editor.flag(entering ? [] : problems.flatMap(({ places }) => places));
    // An illegal play is taken back, so that button stands in for the other.
    if (answer || isUntouched()) apply.hidden = problems.length > 0 && !entering;
    again.hidden = !apply.hidden;
    if (editor.advice) verdict.say([editor.advice]);
    else if (isUntouched()) {
      verdict.say([_("Tap the tiles that they laid. To add to a meld, tap it first.")]);
    } else if (answer?.legal) {
      const sentence = ngettext(
        "Their play is legal. They laid {count} tile.",
        "Their play is legal. They laid {count} tiles.",
        laid().length,
      );
      verdict.say([sentence], "legal");
    } else if (entering) verdict.say([sentenceOf(problems[0])]);
    else if (answer) verdict.say(problems.map(sentenceOf), "illegal");
  }

  async function changed() {
    const { position } = entry;
    drafts.set(notation(before), isUntouched() ? null : position.table);
    answer = undefined;
    draw();
    if (isUntouched()) return verdict.retrier.cancel();
    answer = await verdict.ask(
      { ...position, table: before, rack: laid(), opened },
      position.table,
    );
    draw();
  }

  function applyPlay() {
    drafts.set(notation(before), null);
    // Whoever saw an empty table had not opened, and will not be asked.
    const settled = !before.length && !state.knowsOpening && { opened: false };
    state.change({ table: entry.position.table, ...settled });
    tab.show("judge");
    toast(_("Their play is on the table. Your rack is as it was."));
  }

  const option = openedCheckbox(_("They have opened"), opened, async (checked) => {
    await tab.show("judge", (next) => judgeNeighbour(next, checked));
    document.getElementById("opened")?.focus();
  });
  const { newMeld, palette, undo, bin } = editor;
  const tools = h(
    "div",
    { class: "editor-tools" },
    newMeld,
    palette.joker,
    undo,
    bin,
    apply,
    again,
  );
  fill(
    panel,
    heading(_("A neighbour's play"), before.length > 0 && option),
    verdict.element,
    h("div", { class: "editor", "data-target": "neighbour" }, tools, palette.element),
  );
  board.takeFromTable = (tiles) => editor.remove(tiles);
  entry.addEventListener("change", changed, { signal });
  editor.addEventListener("draw", draw, { signal });
  signal.addEventListener("abort", () => verdict.retrier.cancel());
  changed();
}

/** The referee speaks to whoever played. @param {{code: string, message: string}} problem */
function sentenceOf({ code, message }) {
  return code === "nothing-played" ? _("They must lay at least one tile of their own.") : message;
}
