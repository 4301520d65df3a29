/**
 * Which tile a discard would throw: the chosen one, or else the one just drawn. So a turn that only
 * draws and discards is two taps on the main button, and the second must never be an accident.
 */

/** @import { Page } from "./page.js" */

// Time to see the drawn tile, and longer than the gap in a slow double tap.
const HOLD_MS = 500;

export class Discarding {
  /** The drawn tile, until the player shows that another is meant. @type {string | null} */
  offered = null;
  /** Set while the offer cannot yet be taken. */
  #hold = 0;
  /** A key for the turn whose discard is due from this player, if one is. */
  #turn = "";

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    // A new state changes the board's mode, and so the status, before it is itself announced.
    for (const change of ["state", "status"]) page.addEventListener(change, () => this.#noteTurn());
    // A double tap chooses a tile and lets it go again. The button must not then throw another.
    page.board.addEventListener("select", () => {
      if (this.chosen) this.offered = null;
    });
  }

  get due() {
    return this.#turn !== "";
  }

  get chosen() {
    return this.due ? this.page.board.selected[0]?.face : undefined;
  }

  /** The tile that the main button would throw now. */
  get tile() {
    return this.chosen ?? (this.#hold ? null : this.offered);
  }

  /** A press that comes too soon starts the hold again, so no run of impatient taps gets through. */
  notePress() {
    if (this.#hold) this.#startHold();
  }

  #noteTurn() {
    const { round, you } = this.page.state ?? {};
    const due = this.page.myTurn && round?.phase === "discard";
    const turn = due ? `${round.number} ${round.discards.length}` : "";
    if (turn === this.#turn) return;
    this.#turn = turn;
    this.offered = due ? (you?.drawn ?? null) : null;
    if (due) this.#startHold();
  }

  #startHold() {
    clearTimeout(this.#hold);
    this.#hold = setTimeout(() => {
      this.#hold = 0;
      this.page.emit("status");
    }, HOLD_MS);
  }
}
