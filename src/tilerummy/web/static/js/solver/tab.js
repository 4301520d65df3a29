/** What fills the solver page's panel and controls its board, until another takes its place. */

import { ApiError } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { button, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { Retrier } from "../lib/retry.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Child } from "../lib/dom.js"
 * @import { SolverState } from "./state.js"
 */
/**
 * @typedef {object} Tab
 * @property {Board} board
 * @property {SolverState} state
 * @property {HTMLElement} panel
 * @property {AbortSignal} signal aborts when the tab is left
 * @property {(name: "enter" | "solve" | "judge", view?: View) => Promise<void>} show go to a tab's
 *   first view, or to another of its views
 * @property {() => Promise<void>} refresh show this view again
 */
/** @typedef {(tab: Tab) => unknown} View */

/**
 * The server's answer, with the wait or the failure shown in the panel. Nothing, if it refuses.
 * @template T
 * @param {Tab} tab
 * @param {() => Promise<T>} request
 * @param {string} [meanwhile]
 */
export async function answerOf(tab, request, meanwhile = "") {
  const retrier = new Retrier();
  tab.signal.addEventListener("abort", () => retrier.cancel());
  const waiting = h("p", {}, meanwhile);
  fill(tab.panel, h("div", { class: "verdict", role: "status" }, retrier.notice, waiting));
  try {
    return await retrier.ask(request);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    explain(tab, [error.message]);
  }
}

/** Show the position, and say so if the table has rows that are no melds. @param {Tab} tab */
export async function tableIsSound(tab) {
  const { board, state } = tab;
  board.mode = "view";
  board.load(state.position);
  const problems = await answerOf(tab, () => state.problems());
  if (!problems?.length) return Boolean(problems);
  const rows = board.table.map(String);
  board.flag(problems.map(({ place }) => rows.indexOf(String(state.position.table[place]))));
  explain(tab, [problems[0].message]);
  return false;
}

/** Whether the player's own turn can be looked at. If not, ask for what is missing. @param {Tab} tab */
export async function myTurnIsKnown(tab) {
  const { state, panel } = tab;
  if (!(await tableIsSound(tab))) return false;
  const { table, rack } = state.position;
  if (!rack.length) {
    explain(tab, [_("First enter the tiles on the rack.")]);
    return false;
  }
  if (!state.knowsOpening && !table.length) state.change({ opened: false });
  if (state.knowsOpening) return true;
  const question = h("p", { class: "question" }, _("Have you opened in this round?"));
  const answers = [
    button(_("Not yet"), () => setOpened(tab, false)),
    button(_("I have opened"), () => setOpened(tab, true), "primary"),
  ];
  fill(panel, h("div", { class: "verdict", role: "status" }, question), buttonRow(answers));
  return false;
}

/**
 * Say why there is no play to show.
 * @param {Tab} tab
 * @param {string[]} sentences
 * @param {{above?: Child, action?: Child}} [more]
 */
export function explain({ panel, show }, sentences, { above, action } = {}) {
  const back = button([icon("pencil"), _("Change the tiles")], () => show("enter"));
  const lines = sentences.map((sentence) => h("p", {}, sentence));
  const verdict = h("div", { class: "verdict", role: "status", tabindex: 0 }, lines);
  fill(panel, above, verdict, buttonRow([action || back]));
}

/** @param {Child[]} buttons */
export const buttonRow = (buttons) => h("div", { class: "analysis-buttons" }, buttons);

/** @param {Child | Child[]} title @param {Child} option */
export function heading(title, option) {
  return h("div", { class: "panel-heading" }, h("h2", { "aria-live": "polite" }, title), option);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function openedCheckbox(label, checked, onChange) {
  const box = h("input", { type: "checkbox", id: "opened", checked });
  box.addEventListener("change", () => onChange(box.checked));
  return h("label", { class: "check" }, box, label);
}

/** @param {Tab} tab */
export function myOpening(tab) {
  const { opened } = tab.state.position;
  return openedCheckbox(_("I have opened"), opened, (checked) => setOpened(tab, checked));
}

/** @param {Tab} tab @param {boolean} opened */
async function setOpened({ state, refresh }, opened) {
  state.change({ opened });
  await refresh();
  document.getElementById("opened")?.focus();
}

/**
 * The player's own play was made: this is where the next turn starts.
 * @param {Tab} tab
 * @param {string[][]} table
 * @param {string[]} rack
 */
export function applyMyPlay({ state, show }, table, rack) {
  state.change({ table, rack, opened: true });
  show("enter");
  toast(_("Now enter what you draw and what the others lay."));
}
