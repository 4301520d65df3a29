/** Sends each draft to the referee, and outlines the melds that its verdict points at. */

/** @import { ProblemInfo } from "../protocol.js" */
/** @import { Page } from "./page.js" */

// These say why no further tile would mend the meld, so they go before "too short".
const FIRST = ["table-before-opening", "locked-joker", "keep-three"];

export class Verdicts {
  /** What is wrong with the draft, most useful first. Null until known. @type {ProblemInfo[] | null} */
  problems = null;
  #serial = 0;
  #drafting = false;
  /** Whether the player has changed the draft on this turn. Until then it is a private plan. */
  touched = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.board.addEventListener("change", () => this.#ask());
    page.board.addEventListener("edit", () => {
      this.touched = this.#mayLay;
    });
    page.addEventListener("state", () => {
      this.touched &&= this.#mayLay;
      this.#ask();
    });
    page.onMessage("verdict", ({ serial, revision, problems }) => {
      // A verdict on a table that is still being played out would give its moves away.
      if (serial !== this.#serial || revision !== page.state?.revision) return;
      const rank = (/** @type {ProblemInfo} */ { code }) => Number(!FIRST.includes(code));
      this.problems = problems.sort((a, b) => rank(a) - rank(b));
      this.#outline();
      page.emit("status");
    });
  }

  get #mayLay() {
    return this.page.myTurn && this.page.state?.round?.phase === "play";
  }

  #ask() {
    const { board } = this.page;
    this.problems = null;
    this.#serial += 1;
    if (this.page.latest?.you.seat === null) return;
    // An unchanged table is sent once, to tell those who watch that the draft is gone.
    if (board.mode !== "play" || !(board.changed || this.#drafting)) return;
    this.#drafting = board.changed;
    const { table, fromRack } = board;
    const draft = { table, from_rack: fromRack, private: !this.touched };
    this.page.send({ type: "draft", serial: this.#serial, ...draft });
  }

  #outline() {
    const { board } = this.page;
    if (!board.changed || !this.problems) return;
    if (this.problems.length) board.showProblems(this.problems);
    else
      board.flag(
        board.fromRack.map(([row]) => row),
        "right",
      );
  }
}
