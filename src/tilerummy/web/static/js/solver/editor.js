/** Entering a table and a rack: palette taps add tiles, and the board rearranges and chooses them. */

import { facesOf, holds, sameTable, shared, without } from "../board/faces.js";
import { SHORTEST_MELD } from "../constants.js";
import { button, h, iconButton, repeating } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { Palette } from "./palette.js";
import { withTileAppended, withTileInserted } from "./placement.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { SolverState } from "./state.js"
 */

export class Editor {
  #board;
  #state;
  #toRack = false;
  /** Whether the next tile may be added to the table's last row, rather than start a new one. */
  #rowIsOpen = false;
  #palette = new Palette((face) => this.#add(face));
  #targets = [false, true].map((toRack) =>
    h("button", { type: "button", onclick: () => this.#addTo(toRack) }),
  );
  #newMeld = button(_("New meld"), () => this.#addTo(false), "new-row");
  #undo = repeating(iconButton("undo", _("Undo"), () => this.#state.undo()));
  #remove = iconButton("trash", _("Remove the chosen tiles"), () => this.#removeChosen());
  #prompt = h("p", { class: "editor-prompt" });
  #panel = h(
    "div",
    { class: "editor" },
    this.#prompt,
    h(
      "div",
      { class: "editor-tools" },
      h("div", { class: "switch", role: "group", "aria-label": _("Add tiles to") }, this.#targets),
      this.#newMeld,
      this.#palette.joker,
      this.#undo,
      this.#remove,
    ),
    this.#palette.element,
  );

  /** @param {Board} board @param {SolverState} state */
  constructor(board, state) {
    this.#board = board;
    this.#state = state;
  }

  /**
   * Take over the board until `signal` aborts.
   * @param {AbortSignal} signal
   */
  open(signal) {
    const [board, state] = [this.#board, this.#state];
    board.mode = "play";
    board.load(state.position);
    board.addEventListener("change", () => this.#keepDraft(), { signal });
    board.addEventListener("select", () => this.#draw(), { signal });
    state.addEventListener("change", () => this.#showPosition(), { signal });
    state.addEventListener("checked", () => this.#draw(), { signal });
    this.#addTo(this.#toRack);
    return this.#panel;
  }

  /** @param {boolean} toRack */
  #addTo(toRack) {
    this.#toRack = toRack;
    this.#rowIsOpen = false;
    this.#board.select([]);
  }

  /** @param {string} face */
  #add(face) {
    const { table, rack } = this.#state.position;
    const { rows } = this.#board.save();
    const [chosen] = this.#board.selected;
    const row = this.#chosenRow();
    if (row) {
      const place = row.tiles.findIndex(({ id }) => id === chosen.id);
      const others = rows.filter((other) => other !== row).map(({ tiles }) => facesOf(tiles));
      this.#state.change({
        table: [...others, ...withTileInserted(facesOf(row.tiles), face, place)],
      });
    } else if (this.#toRack) this.#state.change({ rack: [...rack, face] });
    else
      this.#state.change({
        table: this.#rowIsOpen ? withTileAppended(table, face) : [...table, [face]],
      });
    this.#rowIsOpen = !row && !this.#toRack;
    this.#board.select([]);
  }

  #removeChosen() {
    const { rows, hand } = this.#board.save();
    const { selected } = this.#board;
    // New tiles go to the last row. Put these rows last, so that a removed tile can be tapped back.
    const touched = rows.filter(({ tiles }) => shared(tiles, selected).length);
    const table = [...rows.filter((row) => !touched.includes(row)), ...touched]
      .map(({ tiles }) => facesOf(without(tiles, selected)))
      .filter((row) => row.length);
    this.#rowIsOpen = touched.length > 0;
    this.#state.change({ table, rack: facesOf(without(hand, selected)) });
  }

  /** Here, moving tiles on the board corrects the position. It is not a play. */
  #keepDraft() {
    const { changed, table, rack } = this.#board;
    if (!changed || sameTable(table, this.#state.position.table)) return;
    this.#rowIsOpen = false;
    this.#state.change({ table, rack });
  }

  async #showPosition() {
    const { position } = this.#state;
    // `update` would set a new rack tile apart, as if drawn. `load` leaves no gap.
    if (position.rack.length > this.#board.rack.length) this.#board.load(position);
    else await this.#board.update(position, { still: true });
    this.#draw();
  }

  #draw() {
    const { position, box, problems } = this.#state;
    const { table, rack } = position;
    const chosen = this.#board.selected.length > 0;
    const labels = [
      _("Table {count}", { count: table.flat().length }),
      _("Rack {count}", { count: rack.length }),
    ];
    for (const [index, target] of this.#targets.entries()) {
      target.textContent = labels[index];
      target.setAttribute("aria-pressed", String(Boolean(index) === this.#toRack));
    }
    this.#panel.dataset.target = this.#toRack ? "rack" : "table";
    this.#palette.count([...table.flat(), ...rack], box);
    this.#newMeld.disabled = !this.#rowIsOpen;
    this.#undo.disabled = !this.#state.canUndo;
    this.#undo.hidden = chosen;
    this.#remove.hidden = !chosen;

    // The row that is being entered is not at fault for being short.
    const open = this.#rowIsOpen ? table.length - 1 : -1;
    const faults = problems.filter(
      ({ place }) => place !== open || table[open].length >= SHORTEST_MELD,
    );
    /** @param {number} place */
    const onBoard = (place) =>
      this.#board.table.findIndex((row) => sameTable([row], [table[place] ?? []]));
    if (faults.length) this.#board.flag(faults.map(({ place }) => onBoard(place)));
    else this.#board.flag([onBoard(open)], "right");
    this.#prompt.classList.toggle("wrong", faults.length > 0 && !chosen);
    this.#prompt.textContent = (!chosen && faults[0]?.message) || this.#instruction();
  }

  #instruction() {
    if (this.#chosenRow()) {
      return _("Tap a tile below to add it to this meld, or the bin to remove what you chose.");
    }
    if (this.#board.selected.length) return _("Tap the bin to remove what you chose.");
    if (this.#toRack) return _("Tap each tile on your rack.");
    return _("Tap the table's tiles in order. A tile that does not fit starts the next meld.");
  }

  #chosenRow() {
    const [chosen] = this.#board.selected;
    return chosen && this.#board.save().rows.find(({ tiles }) => holds(tiles, chosen));
  }
}
