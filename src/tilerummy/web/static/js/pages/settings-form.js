/** The form for a table's settings. Each choice sends a `change` event up from its part. */

import { RulesChooser } from "../house-rules/chooser.js";
import { MatchForm } from "./match-form.js";

/** @import { Settings } from "../protocol.js" */

export class SettingsForm {
  /** The presets and the house rules. */
  rules;
  /** The pace, rounds, who starts and hints. */
  match;
  /** The part of `match` that a page may move to beside the players. */
  pace;
  #chooser;
  #matchForm;

  /** @param {Settings} settings */
  static async load(settings) {
    return new SettingsForm(await RulesChooser.load(settings), new MatchForm(settings));
  }

  /**
   * @param {RulesChooser} chooser
   * @param {MatchForm} matchForm
   */
  constructor(chooser, matchForm) {
    this.#chooser = chooser;
    this.#matchForm = matchForm;
    this.rules = chooser.element;
    this.match = matchForm.element;
    this.pace = matchForm.pace;
    for (const type of ["input", "change"]) {
      this.rules.addEventListener(type, () => {
        matchForm.hasTarget = "target" in chooser.choice.options;
      });
    }
  }

  /** @returns {Settings} */
  get settings() {
    return { ...this.#chooser.choice, ...this.#matchForm.settings };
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
