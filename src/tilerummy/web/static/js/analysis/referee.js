/** Has the server's referee judge a board's draft each time that it changes, and keeps the draft. */

import { ApiError, api } from "../lib/api.js";
import { fill, h, iconButton, repeating } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { Retrier } from "../lib/retry.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Position } from "../protocol.js"
 * @import { Drafts } from "./drafts.js"
 */

/** The box in which a verdict is read, or why there is none. */
export class Verdict {
  element = h("div", { class: "verdict", role: "status", tabindex: 0 });
  retrier = new Retrier();
  #sentences = h("div", { class: "sentences" });

  constructor() {
    this.element.append(this.retrier.notice, this.#sentences);
  }

  /**
   * The referee's answer. A refusal to judge comes as a problem.
   * @param {Position} position
   * @param {string[][]} after
   */
  async ask(position, after) {
    try {
      const body = { ...position, after };
      return await this.retrier.ask(() => api("POST /api/check", { body }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { legal: false, problems: [{ code: "", message: error.message, places: [] }] };
    }
  }

  /** @param {string[]} sentences @param {"legal" | "illegal" | ""} [look] */
  say(sentences, look = "") {
    this.element.dataset.look = look;
    fill(
      this.#sentences,
      [...new Set(sentences)].map((sentence) => h("p", {}, sentence)),
    );
  }
}

export class Referee {
  /** The page puts its element where it wants. */
  verdict = new Verdict();
  /** Undo and reset, for the page to place too. @type {HTMLButtonElement[]} */
  buttons;
  #board;
  #drafts;
  #watching = new AbortController();

  /** @param {Board} board @param {Drafts<object>} drafts */
  constructor(board, drafts) {
    this.#board = board;
    this.#drafts = drafts;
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
   * @param {string} link under which its draft is kept
   * @param {(legal: boolean) => string} describe is called with false at each change, and with
   *   true once a play proves legal. It returns the sentence for an untouched table, or that play
   */
  watch(position, link, describe) {
    this.stop();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const [board, verdict] = [this.#board, this.verdict];
    const judge = async () => {
      // Called even if its sentence is not shown, so the page stops treating the play as legal.
      const untouched = describe(false);
      if (!board.changed) {
        verdict.retrier.cancel();
        return verdict.say([untouched]);
      }
      const { legal, problems } = await verdict.ask(position, board.table);
      board.showProblems(problems);
      const sentences = legal ? [describe(true)] : problems.map(({ message }) => message);
      verdict.say(sentences, legal ? "legal" : "illegal");
    };
    const kept = this.#drafts.get(link);
    board.rules = position.options;
    board.mode = "play";
    board.addEventListener("change", judge, { signal });
    board.load(position);
    if (kept) board.restore(kept);
    board.addEventListener("render", () => this.#drafts.set(link, board.save()), { signal });
  }

  stop() {
    this.#watching.abort();
    this.verdict.retrier.cancel();
  }
}
