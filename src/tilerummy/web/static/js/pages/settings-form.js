/** The form for a table's settings. Each choice sends a `change` event up from its part. */

import { MAX_TILES, SMALL_SET_SEATS } from "../constants.js";
import { api } from "../lib/api.js";
import { choiceCard } from "../lib/choices.js";
import { button, h } from "../lib/dom.js";
import { field, keysOf, redraw } from "../lib/forms.js";
import { changesTo, PRESET_NAMES, ruleSentence } from "../lib/house-rules.js";
import { _, ngettext } from "../lib/i18n.js";
import { MatchForm } from "./match-form.js";

/** @import { OptionValue, Preset, Presets, Rules, Settings } from "../protocol.js" */

const PRESET_WORDS = {
  greek: _(
    "As in the Greek box. Open with one meld of 30 points. Draw and discard on every turn. Each meld on the table keeps three of its tiles.",
  ),
  classic: _(
    "As played around the world. Open with melds that add up to 30. Rearrange the table freely, and draw only if you play nothing.",
  ),
};

/** @type {Record<keyof Rules, string>} */
const OPTION_NAMES = {
  opening_minimum: _("Points needed to open"),
  opening: _("The opening"),
  table_on_opening: _("The table on your opening turn"),
  rearrange: _("Cutting melds"),
  draw: _("Drawing"),
  discard: _("Discarding"),
  joker_penalty: _("Penalty for a joker left on the rack"),
  scoring: _("Scoring"),
  tiles: _("The set of tiles"),
};

export class SettingsForm {
  /** The presets and the house rules. */
  rules = h("div", { class: "stack" });
  /** The pace, rounds, who starts and hints. */
  match;
  #matchForm;
  #houseRules = h("details", { class: "house-rules" });
  #book;
  /** Its options outlast a change of preset, even those that the new one has anyway. */
  #chosen;
  /** Wrong numbers, which stay as typed until they are put right. @type {Map<string, string>} */
  #refused = new Map();
  /** @type {string[]} */
  #players = [];

  /** @param {Settings} settings */
  static async load(settings) {
    return new SettingsForm(await api("GET /api/presets"), settings);
  }

  /**
   * @param {Presets} book
   * @param {Settings} settings
   */
  constructor(book, settings) {
    this.#book = book;
    this.#chosen = { ...settings };
    this.#matchForm = new MatchForm(settings);
    this.match = this.#matchForm.element;
  }

  /** @returns {Settings} */
  get settings() {
    const { preset = "greek", options } = this.#chosen;
    return {
      ...this.#matchForm.settings,
      preset,
      options: changesTo(this.#book.presets[preset], options),
    };
  }

  /**
   * Draw the form for these players.
   * @param {string[]} names
   * @param {boolean} [withFriends] whether anybody plays on another device
   */
  seat(names, withFriends = true) {
    this.#players = names;
    this.#drawRules();
    this.#matchForm.seat(names, withFriends);
  }

  #drawRules() {
    const { preset = "greek", options = {} } = this.settings;
    const presets = keysOf(PRESET_NAMES).map((name) =>
      choiceCard(PRESET_NAMES[name], PRESET_WORDS[name], {
        name: "preset",
        id: `preset-${name}`,
        checked: name === preset,
        onchange: () => this.#choosePreset(name),
      }),
    );
    const rules = { ...this.#book.presets[preset], ...options };
    redraw(
      this.#houseRules,
      h("summary", { id: "house-rules" }, _("House rules"), h("span", { class: "changes" })),
      h(
        "div",
        { class: "stack" },
        keysOf(rules).map((option) => this.#option(option, rules[option])),
      ),
      button(_("Undo my changes"), () => {
        this.#chosen.options = {};
        this.#refused.clear();
        this.#drawRules();
        this.#houseRules.querySelector("summary")?.focus();
        this.rules.dispatchEvent(new Event("change", { bubbles: true }));
      }),
    );
    const group = { class: "stack", role: "radiogroup", "aria-label": _("Rules") };
    redraw(this.rules, h("div", group, presets), this.#houseRules);
    this.#countChanges();
  }

  /**
   * @param {keyof Rules} option
   * @param {OptionValue} value
   */
  #option(option, value) {
    const choices = this.#book.choices[option];
    if (typeof value === "number" && choices.length > 2) return this.#number(option, value);
    // The server brings the larger set for as long as the seats need it.
    const forced = option === "tiles" && this.#players.length > SMALL_SET_SEATS;
    const shown = forced ? MAX_TILES : value;
    const radios = choices.map((choice) =>
      h(
        "label",
        { class: "check" },
        radio(option, choice, choice === shown, () => this.#choose(option, choice)),
        ruleSentence(option, /** @type {Rules[keyof Rules]} */ (choice)),
      ),
    );
    return h("fieldset", { disabled: forced }, h("legend", {}, OPTION_NAMES[option]), radios);
  }

  /**
   * @param {keyof Rules} option
   * @param {OptionValue} value
   */
  #number(option, value) {
    const choices = this.#book.choices[option].map(Number);
    const limits = { min: Math.min(...choices), max: Math.max(...choices) };
    const input = h("input", { type: "number", inputmode: "numeric", required: true, ...limits });
    input.value = this.#refused.get(option) ?? String(value);
    // The 7 on the way to a wrong 70 is no choice, so the number from before holds meanwhile.
    let before = value;
    input.addEventListener("input", () => {
      if (input.validity.valid) this.#refused.delete(option);
      else this.#refused.set(option, input.value);
      this.#choose(option, input.validity.valid ? input.valueAsNumber : before);
    });
    input.addEventListener("change", () => {
      if (input.validity.valid) before = input.valueAsNumber;
    });
    // A browser cannot point at a wrong number that is folded away.
    input.addEventListener("invalid", () => this.#houseRules.setAttribute("open", ""));
    const label = field(OPTION_NAMES[option], input);
    label.firstElementChild?.append(" ", h("small", {}, _("from {min} to {max}", limits)));
    return label;
  }

  /** @param {Preset} preset */
  #choosePreset(preset) {
    this.#chosen.preset = preset;
    this.#drawRules();
  }

  /**
   * @param {keyof Rules} option
   * @param {OptionValue} value
   */
  #choose(option, value) {
    const options = { ...this.#chosen.options, [option]: value };
    if (value === this.#book.presets[this.#chosen.preset ?? "greek"][option])
      delete options[option];
    this.#chosen.options = options;
    this.#countChanges();
  }

  #countChanges() {
    const count = Object.keys(this.settings.options ?? {}).length;
    const text = count ? ngettext("{count} change", "{count} changes", count) : "";
    this.#houseRules.querySelector(".changes")?.replaceChildren(text);
    this.#houseRules.querySelector("button")?.toggleAttribute("hidden", !count);
  }
}

/**
 * @param {string} name
 * @param {OptionValue} value
 * @param {boolean} checked
 * @param {() => void} onchange
 */
function radio(name, value, checked, onchange) {
  return h("input", { type: "radio", id: `${name}-${value}`, name, checked, onchange });
}
