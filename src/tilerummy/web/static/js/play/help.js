/** How to move tiles, by hand and by key. */

import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @param {import("../protocol.js").Rules} [rules] those of the table */
export function showHelp(rules) {
  const tips = [
    _("Tap one tile or several, then tap where they go. Or drag them there."),
    _("The arrow beside a meld on your rack lays all of it. Tap it, or drag it."),
    _("Hold a tile to choose it together with its neighbours."),
    _("Tiles fall into order. A tile dropped in the middle of a run cuts it in two."),
    _("To free a joker, drop on it the tile that it stands for."),
    _("To discard a tile, drag it to the discards, or tap it and then them."),
    rules?.take_discard && _("To take the latest discard, tap it or drag it to your rack."),
    rules?.locked_jokers && _("A meld with a padlock holds a joker. Add to it, but do not cut it."),
    _("Nothing counts until you press Done. You can also plan while others play."),
  ];
  const keys = [
    ["Tab", _("Go to the table, the rack or the buttons")],
    ["← ↑ → ↓", _("Go from tile to tile")],
    ["Space", _("Choose a tile; with Shift, its neighbours too")],
    ["Enter", _("Put the chosen tiles here")],
    ["N", _("New meld")],
    ["Backspace", _("Back to the rack")],
    ["Esc", _("Choose nothing")],
    ["Ctrl+Z", _("Undo")],
    ["Ctrl+Y", _("Redo")],
    ["Ctrl+Enter", _("Press the main button")],
  ];
  openDialog(_("How to move tiles"), [
    h(
      "ul",
      { class: "bullets" },
      tips.map((tip) => tip && h("li", {}, tip)),
    ),
    h("h3", {}, _("Keyboard")),
    h(
      "dl",
      { class: "keys" },
      keys.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]),
    ),
  ]);
}
