/** Choosing a puzzle: today's, a new one, or a chance that the player once missed. */

import { tilesElement } from "../board/tiles.js";
import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { button, fill, h, icon } from "../lib/dom.js";
import { field, keysOf, select, submitting } from "../lib/forms.js";
import { PRESET_NAMES } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";
import { Retrier } from "../lib/retry.js";
import { isSolved, myStreak, noteSolved } from "../record/streak.js";

/** @import { Grade, Preset, Puzzle } from "../protocol.js" */

/** @type {Record<Grade, string>} */
export const GRADES = { easy: _("Easy"), medium: _("Medium"), hard: _("Hard") };

/** @param {Preset} rules @param {Grade} grade */
export const newPuzzle = (rules, grade) => api("POST /api/puzzle/new", { body: { rules, grade } });

export { isSolved, noteSolved };

/** @param {(puzzle: Puzzle) => void} open */
export async function choosePuzzle(open) {
  const notice = h("p", { class: "notice error", role: "alert" });
  /** @param {() => Promise<Puzzle> | Puzzle} fetch */
  const choose = (fetch) =>
    submitting(async () => {
      const puzzle = await fetch();
      dialog.close();
      open(puzzle);
    }, notice);

  /** @returns {Preset} */
  const rules = () => recall("puzzle-rules", "greek");
  const presets = select(Object.entries(PRESET_NAMES), rules(), (preset) =>
    remember("puzzle-rules", preset),
  );
  const grades = keysOf(GRADES).map((grade) =>
    button(
      GRADES[grade],
      choose(() => newPuzzle(rules(), grade)),
    ),
  );
  const retrier = new Retrier();
  const missed = h("div", { class: "stack missed" }, retrier.notice);
  const daily = button(
    "",
    choose(() => api("GET /api/puzzle/daily")),
  );
  const showDaily = (/** @type {boolean} */ solved) => {
    const words = solved ? _("Today's puzzle, solved") : _("Today's puzzle");
    fill(daily, icon(solved ? "check" : "star"), words);
    daily.classList.toggle("primary", !solved);
  };
  // The daily puzzle goes by the date in UTC.
  showDaily(isSolved(new Date().toISOString().split("T")[0]));
  myStreak().then((found) => found?.today && showDaily(true));
  const dialog = openDialog(_("More puzzles"), [
    daily,
    field(_("A new puzzle"), presets),
    h("div", { class: "analysis-buttons" }, grades),
    notice,
    h("h3", { class: "missed-heading" }, _("From my own games")),
    missed,
  ]);

  dialog.addEventListener("close", () => retrier.cancel());
  const { puzzles } = await retrier.ask(() => api("GET /api/puzzle/missed"));
  const buttons = puzzles.map((puzzle) =>
    button(
      [tilesElement(puzzle.position.rack), GRADES[puzzle.grade]],
      choose(() => puzzle),
    ),
  );
  const note = puzzles.length
    ? _("You once held these tiles, and could have laid them all.")
    : _("When you finish a round, the plays that you did not make appear here.");
  fill(missed, h("p", { class: "muted" }, note), buttons);
}
