/** Has the server's referee judge a board's draft each time that it changes. */

import { ApiError, api } from "../lib/api.js";
import { fill, h, iconButton, repeating } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Position } from "../protocol.js"
 */

export class Referee {
  /** Shows the verdict. The page puts it where it wants. */
  element = h("div", { class: "verdict", role: "status", tabindex: 0 });
  /** Undo and reset, for the page to place too. @type {HTMLButtonElement[]} */
  buttons;
  #board;
  #watching = new AbortController();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const undo = repeating(iconButton("undo", _("Undo"), () => board.undo()));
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
   * @param {(legal: boolean) => string} describe is called with false at each change, and with
   *   true once a play proves legal. It returns the sentence for an untouched table, or that play
   */
  watch(position, describe) {
    this.stop();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const board = this.#board;
    let latest = 0;
    const judge = async () => {
      const request = ++latest;
      // Called even if its sentence is not shown, so the page stops treating the play as legal.
      const untouched = describe(false);
      if (!board.changed) return this.#say([untouched], "");
      const { legal, problems } = await ask(position, board.table);
      if (request !== latest || signal.aborted) return;
      board.showProblems(problems);
      if (legal) this.#say([describe(true)], "legal");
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
    this.element.dataset.look = look;
    fill(
      this.element,
      sentences.map((sentence) => h("p", {}, sentence)),
    );
  }
}

/**
 * A request that fails is shown as a problem, in the verdict's place.
 * @param {Position} position
 * @param {string[][]} table
 */
async function ask(position, table) {
  try {
    return await api("POST /api/check", { body: { ...position, after: table } });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { legal: false, problems: [{ message: error.message, places: [] }] };
  }
}
