/** Hints in rising steps: whether there is a play, which tiles, then the play itself. */

import { PACE_MS, unbroken } from "../analysis/steps.js";
import { tileNames } from "../board/tiles.js";
import { toast } from "../lib/dialogs.js";
import { button, fill, h, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/**
 * @import { Step } from "../analysis/steps.js"
 * @import { Page } from "../play/page.js"
 * @typedef {{kind: string, message: string, tiles: string[], steps: Step[]}} Hint
 */

// A hint is instant, but for the first one after installing, while the solver compiles.
const PATIENCE_MS = 600;

export class HintBanner {
  #page;
  #bulb;
  /** How far the hints of this move have gone. */
  #level = 0;
  /** @type {Step[]} */
  #steps = [];
  #shown = 0;
  #asking = false;
  #text = h("p", { role: "status" });
  #more = button("", () => this.advance(), "gold");
  #element = h(
    "div",
    { class: "hint", hidden: true },
    this.#text,
    this.#more,
    iconButton("close", _("Close"), () => this.#close()),
  );

  /** @param {Page} page @param {HTMLElement} bulb */
  constructor(page, bulb) {
    this.#page = page;
    this.#bulb = bulb;
    document.head.append(h("link", { rel: "stylesheet", href: "/static/css/hint.css" }));
    page.slots.banner.append(this.#element);
    let last = this.#move;
    page.addEventListener("state", () => {
      if (this.#move !== last) this.#close();
      last = this.#move;
    });
  }

  /** Give the next hint. After the last, they begin again. */
  async advance() {
    if (!this.#page.myTurn) return toast(_("Hints are for your own turn."));
    if (this.#shown < this.#steps.length) return this.#showStep();
    if (this.#asking) return;
    const [level, move] = [this.#more.hidden ? 1 : this.#level + 1, this.#move];
    this.#asking = true;
    const slow = setTimeout(() => this.#say(_("Thinking…"), ""), PATIENCE_MS);
    const answer = await this.#page.command({ type: "hint", level });
    clearTimeout(slow);
    this.#asking = false;
    if (answer?.type !== "hint" || move !== this.#move) return this.#close();

    const hint = /** @type {Hint} */ (answer.hint);
    [this.#level, this.#steps, this.#shown] = [level, hint.steps, 0];
    this.#page.board.highlight({ rack: hint.tiles });
    if (hint.steps.length) return this.#showStep();
    const offer = level === 1 ? _("Which tiles?") : _("Show me");
    this.#say(hint.message, hint.kind === "play" ? offer : "");
    // A screen reader sees no glow.
    if (level === 2)
      this.#text.append(h("span", { class: "visually-hidden" }, tileNames(hint.tiles)));
  }

  /** Differs as soon as the player has a new decision to make, or another takes the device. */
  get #move() {
    const { round, you } = this.#page.state ?? {};
    return [you?.seat, round?.number, round?.turn, round?.phase, round?.rack_sizes].join();
  }

  #showStep() {
    const { message, table } = this.#steps[this.#shown];
    this.#shown += 1;
    const [number, total] = [this.#shown, this.#steps.length];
    this.#say(
      total > 1 ? `${number}/${total} · ${message}` : message,
      number < total ? _("Next step") : "",
    );
    return this.#page.board.arrange(table, { pace: PACE_MS });
  }

  /** @param {string} message @param {string} offer the label of the next hint, if there is one */
  #say(message, offer) {
    if (!offer) this.#keepFocus();
    this.#element.hidden = false;
    fill(this.#text, unbroken(message));
    this.#more.textContent = offer;
    this.#more.hidden = !offer;
  }

  #close() {
    this.#keepFocus();
    [this.#level, this.#steps, this.#element.hidden] = [0, [], true];
    this.#page.board.highlight();
  }

  /** A button that hides would take the keyboard's place with it. */
  #keepFocus() {
    if (this.#element.contains(document.activeElement)) this.#bulb.focus();
  }
}
