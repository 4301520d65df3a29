/** The dialog in which a round's leftover tiles are entered or corrected. */

import { HIGHEST, JOKER } from "../constants.js";
import { ApiError } from "../lib/api.js";
import { confirmed, openDialog } from "../lib/dialogs.js";
import { button, fill, h, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";

/**
 * @import { Leftovers, Pad } from "../protocol.js"
 * @typedef {{round: number, seat: number, racks?: Leftovers[]}} Entry
 */

/** @type {Leftovers} */
const KEYS = [...Array.from({ length: HIGHEST }, (_unused, index) => index + 1), JOKER];

/** The round that was being entered when the page was left. @returns {Entry | null} */
export const unsavedRound = () => recall("scorepad-entry", null);

/**
 * @param {Pad} pad
 * @param {Entry} entry which round, and whose rack the keys fill first
 * @param {(pad: Pad) => Promise<void>} save
 */
export function editRound(pad, { round, seat, racks: unsaved }, save) {
  const racks = pad.names.map((_name, i) => [...((unsaved ?? pad.rounds[round])?.[i] ?? [])]);
  const error = h("p", { class: "notice error", role: "alert" });
  const rackElements = racks.map(() => h("div", { class: "pad-tiles" }));
  const radios = racks.map((_rack, i) =>
    h("input", { type: "radio", name: "player", onchange: () => choose(i) }),
  );

  /** @param {number} chosen */
  function choose(chosen) {
    seat = chosen;
    radios[seat].checked = true;
    remember("scorepad-entry", { round, seat, racks });
  }

  /** @param {number} owner */
  function showRack(owner) {
    const tiles = racks[owner].map((tile, place) => {
      const label = _("Remove {tile}", { tile: keyName(tile) });
      return key(tile, label, () => {
        // A first tap on another player's row only chooses that player.
        if (owner !== seat) return;
        change(owner, (rack) => rack.splice(place, 1));
        radios[owner].focus();
      });
    });
    fill(
      rackElements[owner],
      tiles.length ? tiles : h("span", { class: "muted" }, _("No tiles left")),
    );
  }

  /** @param {number} owner @param {(rack: Leftovers) => unknown} edit */
  function change(owner, edit) {
    edit(racks[owner]);
    error.textContent = "";
    showRack(owner);
    choose(owner);
    rackElements[owner].scrollIntoView({ block: "nearest" });
  }

  /** @param {Leftovers[][]} replacement the round as it should be, or nothing to delete it */
  async function finish(...replacement) {
    const rounds = [...pad.rounds];
    rounds.splice(round, 1, ...replacement);
    try {
      await save({ ...pad, rounds });
      dialog.close();
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      error.textContent = failure.message;
    }
  }

  async function remove() {
    const question = _("Its scores will be taken off the pad.");
    if (await confirmed(_("Delete this round"), question, _("Delete"))) await finish();
  }

  const players = pad.names.map((name, i) =>
    h(
      "div",
      { class: "pad-rack", onclick: () => choose(i) },
      h("label", {}, radios[i], h("span", {}, name)),
      rackElements[i],
    ),
  );
  const keys = KEYS.map((tile) =>
    key(tile, keyName(tile), () => change(seat, (rack) => rack.push(tile))),
  );
  const dialog = openDialog(
    _("Round {number}", { number: round + 1 }),
    [
      error,
      h(
        "p",
        { class: "muted" },
        _(
          "Choose a player, and tap the numbers left on their rack. Tap a wrong tile to remove it.",
        ),
      ),
      h("div", { class: "pad-racks", role: "group", "aria-label": _("Players") }, players),
      h("div", { class: "pad-keys", role: "group", "aria-label": _("Add a tile") }, keys),
    ],
    {
      look: "pad-round",
      // A stray tap beside the dialog must not lose a round that is half entered.
      dismissible: false,
      actions: [
        round < pad.rounds.length && iconButton("trash", _("Delete this round"), remove),
        button(_("Cancel"), () => dialog.close()),
        button(_("Save"), () => finish(racks), "primary"),
      ],
    },
  );
  dialog.addEventListener("close", () => remember("scorepad-entry", null));
  for (const owner of racks.keys()) showRack(owner);
  choose(seat);
  radios[seat].focus();
}

/** @param {Leftovers[number]} tile */
function keyName(tile) {
  return tile === JOKER ? _("joker") : String(tile);
}

/**
 * @param {Leftovers[number]} tile
 * @param {string} label
 * @param {() => void} onclick
 */
function key(tile, label, onclick) {
  const attributes = {
    type: "button",
    class: "pad-key",
    "data-repeats": true,
    "aria-label": label,
    onclick,
  };
  return h(
    "button",
    attributes,
    tile === JOKER ? h("img", { src: "/static/css/joker.svg", alt: "" }) : tile,
  );
}
