/** The tutorial page. The lesson's number is in the address, so Back and reload both work. */

import { Board } from "../board/board.js";
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { openTable, soloSetup } from "../pages/setup.js";
import { showPrompt } from "../play/prompt.js";
import { begin } from "./exercises.js";
import { LESSONS } from "./lessons.js";

/** @import { Feedback } from "./exercises.js" */

const board = new Board({ table: byId("table"), rack: byId("rack") });
const chooser = /** @type {HTMLSelectElement} */ (byId("lessons"));
let running = new AbortController();

function openLesson() {
  const asked = Number(location.hash.slice(1));
  const number = LESSONS[asked - 1] ? asked : 1;
  const lesson = LESSONS[number - 1];
  const onward =
    number < LESSONS.length
      ? { label: _("Next lesson"), act: () => location.assign(`#${number + 1}`) }
      : { label: _("Play a game"), act: () => openTable(soloSetup()) };

  /** @param {Feedback} feedback */
  function show({ text, tone, action = { ...onward, highlighted: true } }) {
    showPrompt(text, tone);
    const button = byId("main-button");
    button.textContent = action.label;
    button.onclick = action.act;
    button.classList.toggle("gold", Boolean(action.highlighted));
  }

  running.abort();
  running = new AbortController();
  chooser.value = String(number);
  byId("title").textContent = lesson.title;
  byId("task").textContent = lesson.task;
  begin(lesson, { board, show, signal: running.signal });
}

fill(
  chooser,
  LESSONS.map(({ title }, index) => h("option", { value: index + 1 }, `${index + 1}. ${title}`)),
);
chooser.addEventListener("change", () => location.assign(`#${chooser.value}`));
byId("undo").addEventListener("click", () => board.undo());
byId("reset").addEventListener("click", openLesson);
board.addEventListener("render", () => {
  byId("undo").setAttribute("aria-disabled", String(!board.canUndo));
});
addEventListener("hashchange", () => {
  openLesson();
  if (document.activeElement !== chooser) byId("title").focus();
});
openLesson();
