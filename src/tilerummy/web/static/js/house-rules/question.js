/** One question of the chooser. It is drawn once, so that no answer moves from under a finger. */

import { tilesElement } from "../board/tiles.js";
import { numberInput } from "../lib/choices.js";
import { button, h } from "../lib/dom.js";
import { ruleSentence } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";
import { isRuledOut, QUESTIONS } from "./questions.js";

/** @import { OptionValue, Rules } from "../protocol.js" */

// With more values than this, the answer is typed.
const MOST_ANSWERS = 3;

export class QuestionView {
  #option;
  #answers;
  #catch;
  /** @type {(value: OptionValue, anew: boolean) => void} */
  #showAnswer = () => {};

  /**
   * @param {keyof Rules} option
   * @param {OptionValue[]} values those that it can take
   * @param {(changes: Partial<Rules>) => void} answer
   */
  constructor(option, values, answer) {
    const { text, picture, catch: snag } = QUESTIONS[option];
    this.#option = option;
    const choose = (/** @type {OptionValue} */ value) => answer({ [option]: value });
    this.#answers =
      values.length > MOST_ANSWERS ? this.#number(values, choose) : this.#radios(values, choose);
    const remedy = () => {
      answer(snag?.remedy[1] ?? {});
      const input = this.#answers.querySelector(":checked") ?? this.#answers.querySelector("input");
      /** @type {HTMLElement} */ (input).focus();
      this.element.dispatchEvent(new Event("change", { bubbles: true }));
    };
    this.#catch =
      snag && h("p", { class: "rule-catch" }, snag.words, button(snag.remedy[0], remedy));
    const parts = picture.map((part) =>
      /^[A-Z?]/.test(part) ? tilesElement(part.split(" ")) : h("span", {}, part),
    );
    this.element = h(
      "fieldset",
      { class: "rule-question" },
      h("legend", {}, text),
      h("div", { class: "rule-picture", "aria-hidden": true }, parts),
      this.#answers,
      this.#catch,
    );
  }

  /**
   * @param {Rules} rules
   * @param {{fixed?: boolean, anew?: boolean}} how `fixed`: there is no choice just now.
   *   `anew`: a number that is being typed, or is wrong, gives way too
   */
  show(rules, { fixed = false, anew = false }) {
    this.#showAnswer(rules[this.#option], anew);
    this.#answers.hidden = isRuledOut(this.#option, rules);
    for (const input of this.#answers.querySelectorAll("input")) input.disabled = fixed;
    if (this.#catch) this.#catch.hidden = !QUESTIONS[this.#option].catch?.applies(rules);
  }

  /** @param {OptionValue[]} values @param {(value: OptionValue) => void} choose */
  #radios(values, choose) {
    const [name, { yes }] = [this.#option, QUESTIONS[this.#option]];
    const isYesOrNo = yes !== undefined;
    const ordered = isYesOrNo ? [yes, !yes] : values;
    const radios = ordered.map((value) =>
      h("input", { type: "radio", name, id: `${name}-${value}`, onchange: () => choose(value) }),
    );
    this.#showAnswer = (value) => {
      radios[ordered.indexOf(value)].checked = true;
    };
    const labels = ordered.map((value) => {
      if (isYesOrNo) return value === yes ? _("Yes") : _("No");
      return ruleSentence(name, /** @type {Rules[keyof Rules]} */ (value));
    });
    const answers = radios.map((radio, i) => h("label", { class: "check" }, radio, labels[i]));
    return h("div", { class: isYesOrNo ? "yes-or-no" : "sentence-answers" }, answers);
  }

  /** @param {OptionValue[]} values @param {(value: OptionValue) => void} choose */
  #number(values, choose) {
    const { text, blank } = QUESTIONS[this.#option];
    const limits = { min: Math.min(...values.map(Number)), max: Math.max(...values.map(Number)) };
    const input = numberInput(limits, { id: this.#option, required: !blank, "aria-label": text });
    // The 7 on the way to a wrong 70 is no choice, so the number from before holds meanwhile.
    /** @type {OptionValue} */
    let before = 0;
    let isBeingTyped = false;
    input.addEventListener("input", () => {
      isBeingTyped = true;
      choose(input.validity.valid ? input.valueAsNumber || 0 : before);
    });
    input.addEventListener("change", () => {
      // A wrong number stays as typed until it is put right.
      if (input.validity.valid) [before, isBeingTyped] = [input.valueAsNumber || 0, false];
    });
    this.#showAnswer = (value, anew) => {
      if (isBeingTyped && !anew) return;
      [before, isBeingTyped] = [value, false];
      input.value = blank && !value ? "" : String(value);
      input.setCustomValidity("");
    };
    const help = h("small", {}, blank ?? _("from {min} to {max}", limits));
    return h("label", { class: "number-answer" }, input, help);
  }
}
