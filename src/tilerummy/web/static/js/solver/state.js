/**
 * The position entered on the solver page, with its undo history. The page's address holds it too.
 *
 * Events: `change` (the position), and `checked` (the server has said which rows are not melds).
 */

import { link } from "../analysis/position.js";
import { api } from "../lib/api.js";

/** @import { Box, Position, Query, RowProblem } from "../protocol.js" */

// Quick taps make one request, and stay under Safari's 100 changes of address in 30 seconds.
const PAUSE_MS = 300;

export class SolverState extends EventTarget {
  /** @type {Position} */
  position = { rules: "greek", options: {}, table: [], rack: [], opened: true };
  /** @type {Box} */
  box = { copies: 0, jokers: 0 };
  /** @type {RowProblem[]} */
  problems = [];
  /** @type {Position[]} */
  #past = [];
  #timer = 0;

  get canUndo() {
    return this.#past.length > 0;
  }

  /**
   * Take a position as text. Throws `ApiError`, and changes nothing, if it is impossible.
   * @param {Query} changes
   */
  async read(changes) {
    const answer = await api("POST /api/position", { body: { ...this.position, ...changes } });
    // The page's first position has nothing before it to go back to.
    if (this.box.copies) this.#past.push(this.position);
    this.box = answer.box;
    this.#show(answer.position, answer.problems);
  }

  /** @param {Partial<Position>} changes */
  change(changes) {
    this.#past.push(this.position);
    this.#show({ ...this.position, ...changes });
  }

  undo() {
    this.#show(this.#past.pop() ?? this.position);
  }

  /** @param {Position} position @param {RowProblem[]} problems */
  #show(position, problems = []) {
    Object.assign(this, { position, problems });
    this.dispatchEvent(new Event("change"));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#saveAndCheck(), PAUSE_MS);
  }

  async #saveAndCheck() {
    const { position } = this;
    history.replaceState(null, "", link("/solver", position));
    const { box, problems } = await api("POST /api/position", { body: position });
    if (position !== this.position) return;
    Object.assign(this, { box, problems });
    this.dispatchEvent(new Event("checked"));
  }
}
