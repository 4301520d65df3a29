/** The score pad's form for names and scoring. */

import { JOKER_PENALTY_LIMITS, MAX_SEATS, MIN_SEATS, USUAL_JOKER_PENALTY } from "../constants.js";
import { button, fill, h, icon, iconButton } from "../lib/dom.js";
import { keysOf, nameInput } from "../lib/forms.js";
import { ruleSentence } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";

/** @import { Pad, Scoring } from "../protocol.js" */

/**
 * @param {Pad | null} pad null before the first visit's form is filled in
 * @param {(pad: Pad) => Promise<void>} save
 * @param {() => unknown} [cancel]
 */
export function setupForm(pad, save, cancel) {
  const rounds = pad?.rounds ?? [];
  const names = [...(pad?.names ?? ["", ""])];
  let scoring = pad?.scoring ?? "penalty";
  const players = h("div", { class: "stack" });
  const joker = h("input", {
    type: "number",
    inputmode: "numeric",
    ...JOKER_PENALTY_LIMITS,
    required: true,
  });
  joker.valueAsNumber = pad?.joker_penalty ?? USUAL_JOKER_PENALTY[scoring];

  /** @param {number} seat */
  const unnamed = (seat) => _("Player {number}", { number: seat + 1 });

  /** @param {string} name @param {number} seat */
  function playerRow(name, seat) {
    const input = nameInput(name, {
      placeholder: unnamed(seat),
      "aria-label": unnamed(seat),
      autocomplete: "off",
      oninput: (event) => names.splice(seat, 1, event.target.value),
    });
    const label = _("Remove player {number}", { number: seat + 1 });
    const remove = iconButton("close", label, () => resize(() => names.splice(seat, 1)));
    const removable = !rounds.length && names.length > MIN_SEATS;
    return h("div", { class: "pad-player" }, input, removable && remove);
  }

  function showPlayers() {
    const add = button([icon("plus"), _("Add a player")], () => resize(() => names.push("")));
    fill(players, names.map(playerRow), !rounds.length && names.length < MAX_SEATS && add);
  }

  /** @param {() => unknown} change */
  function resize(change) {
    change();
    showPlayers();
    players.querySelectorAll("input")[names.length - 1].focus();
  }

  /** @param {Scoring} value */
  function scoringChoice(value) {
    const onchange = () => {
      if (joker.valueAsNumber === USUAL_JOKER_PENALTY[scoring])
        joker.valueAsNumber = USUAL_JOKER_PENALTY[value];
      scoring = value;
    };
    const checked = value === scoring;
    const radio = h("input", { type: "radio", name: "scoring", checked, onchange });
    return h("label", { class: "check" }, radio, ruleSentence("scoring", value));
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const filled = names.map((name, seat) => name.trim() || unnamed(seat));
    return save({ names: filled, scoring, joker_penalty: joker.valueAsNumber, rounds });
  }

  showPlayers();
  return h(
    "form",
    { class: "card stack pad-setup", onsubmit },
    h("fieldset", {}, h("legend", {}, _("Players")), players),
    h(
      "fieldset",
      {},
      h("legend", {}, _("Scoring")),
      keysOf(USUAL_JOKER_PENALTY).map(scoringChoice),
    ),
    h("label", { class: "pad-joker" }, _("Points for a joker left over"), joker),
    h("button", { class: "button primary large" }, pad ? _("Save") : _("Start scoring")),
    cancel && button(_("Cancel"), cancel),
  );
}
