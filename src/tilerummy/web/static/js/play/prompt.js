/** The sentence above the rack, on the play page and in the tutorial. */

import { byId } from "../lib/dom.js";

/** @typedef {"turn" | "right" | "wrong"} Tone */

// Past this many characters the prompt needs smaller type to keep its height on a phone.
const LONG_PROMPT = 72;

/** Returns whether the sentence changed. @param {string} text @param {Tone} [tone] */
export function showPrompt(text, tone) {
  const prompt = byId("prompt");
  const changed = text !== prompt.textContent;
  if (changed) prompt.textContent = text;
  prompt.classList.toggle("long", text.length > LONG_PROMPT);
  prompt.dataset.tone = tone ?? "";
  return changed;
}
