/** The review page: a finished round, turn by turn, with every rack open. */

import { link } from "../analysis/position.js";
import { showPlay } from "../analysis/steps.js";
import { Board } from "../board/board.js";
import { tileElement } from "../board/tiles.js";
import { ApiError, api } from "../lib/api.js";
import { button, byId, fill, h, icon, iconButton, repeating } from "../lib/dom.js";
import { select, submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { Retrier } from "../lib/retry.js";
import { seatName } from "../lib/seats.js";
import { Chart } from "./review-chart.js";
import { markSentence, turnSentence } from "./review-words.js";

/** @import { Frame, Review, Turn } from "../protocol.js" */

// A tile with its share of the gaps between melds, at the board's smallest size.
const TILE_PX = 36;
// Safari allows 100 changes of address in 30 seconds, and the slider moves more often.
const PAUSE_MS = 300;

class ReviewPage {
  /** How many turns have been played. */
  #turnsPlayed = 0;
  #review;
  #names;
  #drawsFirst;
  #board = new Board({ table: byId("table"), mode: "view" });
  #chart;
  #slider;
  #timer = 0;
  #back = repeating(iconButton("back", _("Previous turn"), () => this.show(this.#turnsPlayed - 1)));
  #forward = repeating(
    iconButton("forward", _("Next turn"), () => this.show(this.#turnsPlayed + 1)),
  );

  /** @param {Review} review */
  constructor(review) {
    const { seats, turns, frames } = review;
    this.#review = review;
    this.#drawsFirst = review.options.draw === "first";
    this.#board.rules = review.options;
    this.#names = seats.map((_seat, seat) => seatName(seats, seat));
    this.#chart = new Chart(review, this.#names, (at) => this.show(at));
    this.#slider = h("input", { type: "range", max: turns.length, "aria-label": _("Turn") });
    this.#slider.addEventListener("input", () => this.show(this.#slider.valueAsNumber));
    // On a phone the page scrolls, so the table's element is as tall as the last turn needs.
    const width = (frames.at(-1)?.table.flat().length ?? 0) * TILE_PX;
    byId("table").style.setProperty(
      "--lines",
      String(Math.max(3, Math.ceil(width / innerWidth) + 1)),
    );
    this.#board.load(frames[0]);
    fill(byId("chart"), this.#chart.element, this.#chart.legend);
    fill(byId("controls"), this.#back, this.#slider, this.#forward);
    this.#listMarkedTurns();
    addEventListener("keydown", ({ key, target }) => {
      const taken = /** @type {Element} */ (target).closest("input, select, dialog, .table");
      if (!taken && key === "ArrowLeft") this.show(this.#turnsPlayed - 1);
      if (!taken && key === "ArrowRight") this.show(this.#turnsPlayed + 1);
    });
  }

  /** @param {number} at */
  show(at) {
    const { turns, frames } = this.#review;
    if (at < 0 || at > turns.length) return;
    const isNext = at === this.#turnsPlayed + 1;
    this.#turnsPlayed = at;
    const turn = turns[at - 1];
    const racks = this.#drawRacks(frames[at], turn);
    this.#board.unmark();
    if (isNext) this.#board.update(frames[at], { mark: true, from: racks[turn.seat] });
    else {
      this.#board.load(frames[Math.max(at - 1, 0)]);
      this.#board.update(frames[at], { mark: true, still: true });
    }
    const place = at
      ? _("Turn {number} of {total}", { number: at, total: turns.length })
      : _("The deal");
    this.#slider.valueAsNumber = at;
    this.#slider.setAttribute("aria-valuetext", place);
    this.#back.setAttribute("aria-disabled", String(at === 0));
    this.#forward.setAttribute("aria-disabled", String(at === turns.length));
    this.#chart.moveCursor(at);
    const sentence = turn
      ? turnSentence(turn, this.#drawsFirst)
      : _("Step through the round, with every rack open.");
    const heading = turn ? `${place} · ${this.#names[turn.seat]}` : place;
    const mark = turn?.mark && h("p", { class: "mark" }, markSentence(turn));
    fill(byId("turn-text"), h("p", {}, h("strong", {}, heading)), h("p", {}, sentence), mark);
    fill(byId("turn-actions"), turn?.mark && this.#turnActions(at));
    clearTimeout(this.#timer);
    const address = `?round=${this.#review.round}&turn=${at}`;
    this.#timer = setTimeout(() => history.replaceState(null, "", address), PAUSE_MS);
  }

  /** @param {Frame} frame @param {Turn} [turn] */
  #drawRacks({ racks }, turn) {
    const elements = racks.map((rack, seat) => {
      const tiles = rack.map(tileElement);
      if (seat === turn?.seat && turn.drawn) {
        const gone = [turn.discarded, ...(this.#drawsFirst ? turn.laid : [])];
        if (!gone.includes(turn.drawn)) tiles[rack.indexOf(turn.drawn)]?.classList.add("marked");
      }
      return h(
        "section",
        { class: `open-rack seat-${seat}`, "aria-current": seat === turn?.seat },
        h("h2", {}, this.#names[seat], h("span", {}, rack.length)),
        h("div", { class: "tiles" }, tiles),
      );
    });
    fill(byId("racks"), elements);
    return elements;
  }

  /** The buttons for a turn on which more could be laid. @param {number} at */
  #turnActions(at) {
    const { rules, options, turns, frames } = this.#review;
    const { rack, opened, mark, most } = turns[at - 1];
    const position = { rules, options, table: frames[at - 1].table, rack, opened };
    const title = _("The fullest play");
    const label = [icon("star"), _("Try it")];
    // Where the last tile may be discarded, the puzzle is to lay the others.
    const layTheRest = async () => {
      const { laid = [] } = await api("POST /api/solve", { body: { ...position, steps: true } });
      location.assign(link("/puzzle", { ...position, rack: laid }));
    };
    const puzzle =
      most === rack.length
        ? h("a", { class: "button", href: link("/puzzle", position) }, label)
        : button(label, submitting(layTheRest));
    return [
      button(
        [icon("bulb"), _("Show the play")],
        submitting(() => showPlay(title, position)),
      ),
      mark === "missed-out" && puzzle,
    ];
  }

  /** List one player's marked turns, the reader's own to begin with. */
  #listMarkedTurns() {
    const { turns, seats } = this.#review;
    const list = h("ol", { class: "marks" });
    /** @param {number} seat */
    const listFor = (seat) => {
      const items = turns.map((turn, index) => {
        if (turn.seat !== seat || !turn.mark) return null;
        const onclick = () => {
          this.show(index + 1);
          byId("table").scrollIntoView({ block: "nearest" });
          byId("turn-actions").querySelector("button")?.focus({ preventScroll: true });
        };
        const number = h("strong", {}, _("Turn {number}", { number: index + 1 }));
        return h(
          "li",
          {},
          h("button", { type: "button", onclick }, number, " ", markSentence(turn)),
        );
      });
      const none = h("li", {}, _("Every turn laid as many tiles as it could."));
      fill(list, items.some(Boolean) ? items : none);
    };
    const first = Math.max(
      0,
      seats.findIndex(({ mine }) => mine),
    );
    const players = select([...this.#names.entries()], first, listFor, {
      "aria-label": _("Player"),
    });
    listFor(first);
    fill(byId("marks"), players, list);
  }
}

/** @param {Review} review */
function roundLinks({ round, rounds }) {
  return Array.from({ length: rounds }, (_unused, index) => {
    const attributes = {
      class: index + 1 === round ? "button primary" : "button",
      href: `?round=${index + 1}`,
      "aria-current": index + 1 === round,
      "aria-label": _("Round {number}", { number: index + 1 }),
    };
    return h("a", attributes, index + 1);
  });
}

const asked = new URLSearchParams(location.search);
const round = asked.has("round") ? Number(asked.get("round")) : null;
const table_id = location.pathname.split("/")[2];
const retrier = new Retrier();
byId("problem").after(retrier.notice);
try {
  const review = await retrier.ask(() => api("GET /api/review/{table_id}", { table_id, round }));
  byId("review").hidden = false;
  byId("heading").textContent = _("Review of round {number}", { number: review.round });
  if (review.rounds > 1) fill(byId("rounds"), roundLinks(review));
  const turn = Math.trunc(Number(asked.get("turn"))) || 0;
  new ReviewPage(review).show(Math.max(0, Math.min(turn, review.turns.length)));
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  byId("problem").textContent = error.message;
}
