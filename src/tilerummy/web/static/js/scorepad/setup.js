/** The score pad's form for names and scoring. */

import {
  JOKER_PENALTY_LIMITS,
  MAX_SEATS,
  MAX_TILES,
  MIN_SEATS,
  MIN_TILES,
  USUAL_JOKER_PENALTY,
} from "../constants.js";
import { ApiError } from "../lib/api.js";
import { button, fill, h, icon, iconButton } from "../lib/dom.js";
import { enterMovesOn, keysOf, nameInput, submitting } from "../lib/forms.js";
import { ruleSentence } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";
import { setSize } from "./pad.js";

/**
 * @import { Rules, Scoring } from "../protocol.js"
 * @import { Change, SavedPad } from "./pad.js"
 */

/**
 * @param {SavedPad | null} pad null before the first visit's form is filled in
 * @param {(change: Change) => Promise<void>} save
 * @param {() => unknown} [cancel]
 */
export function setupForm(pad, save, cancel) {
  const rounds = pad?.rounds ?? [];
  const names = [...(pad?.names ?? ["", ""])];
  let scoring = pad?.scoring ?? "penalty";
  let tiles = pad?.tiles;
  const sets = h("fieldset");
  const problem = h("p", { class: "notice error", role: "alert" });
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
    sets.disabled = setSize(names.length) === MAX_TILES;
    fill(sets, h("legend", {}, _("The set of tiles")), setChoice(MIN_TILES), setChoice(MAX_TILES));
  }

  /** @param {Rules["tiles"]} value */
  function setChoice(value) {
    const onchange = () => {
      tiles = value;
    };
    const checked = value === setSize(names.length, tiles);
    const radio = h("input", { type: "radio", name: "tiles", checked, onchange });
    return h("label", { class: "check" }, radio, ruleSentence("tiles", value));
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

  function saveChoices() {
    const filled = names.map((name, seat) => name.trim() || unnamed(seat));
    const choices = { names: filled, scoring, joker_penalty: joker.valueAsNumber, tiles };
    return save((latest) => {
      // Rounds that another tab has saved stay, and so must their players.
      if (!latest.rounds.length || latest.names.length === names.length)
        return { ...latest, ...choices };
      throw new ApiError(_("Another tab has scores for other players. Reload to see them."), 409);
    });
  }

  showPlayers();
  return h(
    "form",
    {
      class: "card stack pad-setup",
      onsubmit: submitting(saveChoices, problem),
      onkeydown: enterMovesOn,
    },
    h("fieldset", {}, h("legend", {}, _("Players")), players),
    h(
      "fieldset",
      {},
      h("legend", {}, _("Scoring")),
      keysOf(USUAL_JOKER_PENALTY).map(scoringChoice),
    ),
    h("label", { class: "pad-joker" }, _("Points for a joker left over"), joker),
    sets,
    problem,
    h("button", { class: "button primary large" }, pad ? _("Save") : _("Start scoring")),
    cancel && button(_("Cancel"), cancel),
  );
}
