/** The sentence above the rack, on the play page and in the tutorial. */

import { byId } from "../lib/dom.js";

/** @typedef {"turn" | "right" | "wrong"} Tone */

// Classes of css/play/prompt.css that make room for a long sentence. Only the last takes any from the felt.
const STEPS = ["small", "tall", "grown"];

const prompt = byId("prompt");
new ResizeObserver(() => requestAnimationFrame(fit)).observe(prompt);

// A Greek word has a second accent only if the next word leans on it, as in «πέταξέ το».
const LEANED_ON = /([άέήίόύώ]\p{L}*[άέήίόύώ]\p{L}*) /giu;

/** Returns whether the sentence changed. @param {string} sentence @param {Tone} [tone] */
export function showPrompt(sentence, tone) {
  const text = sentence.replace(LEANED_ON, "$1\u00a0");
  const changed = text !== prompt.textContent;
  if (!changed && prompt.dataset.tone === (tone ?? "")) return false;
  if (changed) prompt.textContent = text;
  prompt.dataset.tone = tone ?? "";
  fit();
  return changed;
}

function fit() {
  prompt.classList.remove(...STEPS);
  for (const step of STEPS) {
    if (prompt.scrollHeight <= prompt.clientHeight) return;
    prompt.classList.add(step);
  }
}
