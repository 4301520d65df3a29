/** Has the server's referee judge a board's draft each time that it changes. */

import { ApiError, api } from "../lib/api.js";
import { fill, h, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";
import { query } from "./position.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Position } from "./position.js"
 * @typedef {{legal: boolean, problems: {message: string, places: number[]}[]}} Verdict
 */

export class Referee {
  /** Where the verdict stands, for the page to place. */
  line = h("div", { class: "verdict", role: "status", tabindex: 0 });
  /** Undo and reset, likewise. @type {HTMLButtonElement[]} */
  buttons;
  #board;
  #watching = new AbortController();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const undo = iconButton("undo", _("Undo"), () => board.undo());
    const reset = iconButton("reset", _("Start again"), () => board.reset());
    this.buttons = [undo, reset];
    board.addEventListener("render", () => {
      undo.disabled = !board.canUndo;
      reset.disabled = !board.changed;
    });
  }

  /**
   * Put a position on the board, and judge what is done to it until `stop`.
   * @param {Position} position
   * @param {(legal: boolean) => string} praise is told of every verdict, and gives the words
   *   for a legal play, or for a table that is still untouched
   */
  watch(position, praise) {
    this.stop();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const board = this.#board;
    let latest = 0;
    const judge = async () => {
      const mine = ++latest;
      // Until the verdict comes, the last one must not pass for this table's.
      const waiting = praise(false);
      if (!board.changed) return this.#say([waiting], "");
      const { legal, problems } = await ask(position, board.table);
      if (mine !== latest || signal.aborted) return;
      board.showProblems(problems);
      if (legal) this.#say([praise(true)], "legal");
      else this.#say([...new Set(problems.map(({ message }) => message))], "illegal");
    };
    board.mode = "play";
    board.addEventListener("change", judge, { signal });
    board.load(position);
  }

  stop() {
    this.#watching.abort();
  }

  /** @param {string[]} sentences @param {string} look */
  #say(sentences, look) {
    this.line.dataset.look = look;
    fill(
      this.line,
      sentences.map((sentence) => h("p", {}, sentence)),
    );
  }
}

/**
 * A request that fails is shown as a problem, in the verdict's place.
 * @param {Position} position
 * @param {string[][]} table
 * @returns {Promise<Verdict>}
 */
async function ask(position, table) {
  try {
    return await api("/api/check", { ...query(position), after: notation(table) });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { legal: false, problems: [{ message: error.message, places: [] }] };
  }
}
