/** The form for a table's settings. Each choice sends a `change` event up from its part. */

import { RulesChooser } from "../house-rules/chooser.js";
import { h } from "../lib/dom.js";
import { MatchForm } from "./match-form.js";
import { RatedChoice } from "./rated-choice.js";

/** @import { Settings } from "../protocol.js" */

export class SettingsForm {
  /** Whether it is rated, the presets and the house rules. */
  rules;
  /** The pace, rounds, who starts and hints. */
  match;
  /** The part of `match` that a page may move to beside the players. */
  pace;
  #chooser;
  #matchForm;
  #ratedChoice;

  /** @param {Settings} settings */
  static async load(settings) {
    return new SettingsForm(
      await RulesChooser.load(settings),
      new MatchForm(settings),
      new RatedChoice(settings.rated ?? false),
    );
  }

  /**
   * @param {RulesChooser} chooser
   * @param {MatchForm} matchForm
   * @param {RatedChoice} ratedChoice
   */
  constructor(chooser, matchForm, ratedChoice) {
    this.#ratedChoice = ratedChoice;
    this.#chooser = chooser;
    this.#matchForm = matchForm;
    this.rules = h("div", { class: "stack" }, ratedChoice.element, chooser.element);
    this.match = matchForm.element;
    this.pace = matchForm.pace;
    for (const type of ["input", "change"]) {
      this.rules.addEventListener(type, () => this.#keepInStep());
    }
    this.#keepInStep();
  }

  #keepInStep() {
    this.#chooser.plain = this.#matchForm.rated = this.#ratedChoice.rated;
    this.#matchForm.hasTarget = "target" in this.#chooser.choice.options;
  }

  /** @param {boolean} shared whether one device has several seats, which rules out a rated game */
  set shared(shared) {
    this.#ratedChoice.shared = shared;
    this.#keepInStep();
  }

  /** @returns {Settings} */
  get settings() {
    return { ...this.#chooser.choice, ...this.#matchForm.settings, rated: this.#ratedChoice.rated };
  }

  /**
   * Draw the form for these players.
   * @param {string[]} names
   * @param {boolean} [withFriends] whether anybody plays on another device
   */
  seat(names, withFriends = true) {
    this.#chooser.seats = names.length;
    this.#matchForm.seat(names, withFriends);
  }
}
