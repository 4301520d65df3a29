/** The line that suggests my next opponent. Nothing changes until it is tapped. */

import { api } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { botPicture } from "../lib/pictures.js";
import { BOT_NAMES, botLevel, LEVELS } from "../lib/seats.js";

/** @import { Named } from "../lib/seats.js" */
/** @import { Level, Occupant } from "../protocol.js" */

/** By preset. For a rated game they go by my rating. @param {boolean} [rated] */
export async function suggestedLevels(rated) {
  return rated ? (await api("GET /api/ratings")).opponents : api("GET /api/suggested-levels");
}

/**
 * Whether one person plays alone against bots, none of which has this level.
 * @param {Level} level
 * @param {Named[]} seats
 */
export function isWorthSuggesting(level, seats) {
  const levels = seats.flatMap((seat) => botLevel(seat) ?? []);
  return levels.length === seats.length - 1 && !levels.includes(level);
}

/**
 * @param {Level} level
 * @param {Occupant[]} seats
 * @returns {Occupant[]}
 */
export function withBotsOf(level, seats) {
  return seats.map((seat) => (seat.kind === "bot" ? { kind: "bot", level } : seat));
}

/** The values for a message about this level. @param {Level} level */
export const named = (level) => ({ name: BOT_NAMES[level], level: LEVELS[level] });

/** An empty line, for `fillLine`. @param {(event: Event) => unknown} onclick */
export const lineButton = (onclick) =>
  h("button", { type: "button", id: "suggested", class: "button quiet suggestion", onclick });

/**
 * @param {HTMLElement} line
 * @param {Level} level
 * @param {string} words
 * @param {string} [sign] an icon's name
 */
export function fillLine(line, level, words, sign = "forward") {
  fill(line, botPicture(level), h("span", {}, words), icon(sign));
}

/** A suggestion that changes the choices on its page. */
export class Suggestion {
  element = lineButton(() => this.#take());
  /** On offer now. @type {Level | undefined} */
  #offered;
  /** @type {Level | undefined} */
  #taken;
  #accept;

  /** @param {(level: Level) => void} accept seats the bots, and calls `show` again */
  constructor(accept) {
    this.#accept = accept;
    this.element.hidden = true;
  }

  /**
   * @param {Level | undefined} level
   * @param {Named[]} seats as they are chosen now
   */
  show(level, seats) {
    this.#offered = level && isWorthSuggesting(level, seats) ? level : undefined;
    // A line that was tapped stays and says so. Otherwise the page would move under the finger.
    const stands = level === this.#taken && seats.slice(1).every((s) => botLevel(s) === level);
    this.#taken = stands ? level : undefined;
    this.element.hidden = !this.#offered && !this.#taken;
    this.element.ariaDisabled = this.#offered ? null : "true";
    if (!level) return;
    const words = this.#offered
      ? _("Suggested for you: {name} · {level}", named(level))
      : _("Chosen: {name} · {level}", named(level));
    if (words === this.element.textContent) return;
    fillLine(this.element, level, words, this.#offered ? "forward" : "check");
  }

  #take() {
    if (!this.#offered) return;
    this.#taken = this.#offered;
    this.#accept(this.#offered);
  }
}
