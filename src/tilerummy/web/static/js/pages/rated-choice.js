/** The choice of a rated game. It cannot be made while people share a device. */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

export class RatedChoice {
  #box = h("input", {
    type: "checkbox",
    id: "rated",
    "aria-labelledby": "rated-name",
    "aria-describedby": "rated-detail",
  });
  #detail = h("span", { id: "rated-detail" });
  element = h(
    "label",
    { class: "choice-card" },
    this.#box,
    h("strong", { id: "rated-name" }, _("Rated game")),
    this.#detail,
  );

  /** @param {boolean} rated */
  constructor(rated) {
    this.#box.checked = rated;
    this.#box.addEventListener("change", () => this.#describe());
    this.#describe();
  }

  get rated() {
    return this.#box.checked;
  }

  /** @param {boolean} shared whether one device has several seats */
  set shared(shared) {
    this.#box.disabled = shared;
    if (shared) this.#box.checked = false;
    this.#describe();
  }

  #describe() {
    const meaning = _("It counts for your rating. There are no hints or house rules.");
    const leaving = _("A game that you leave unfinished is lost.");
    const ruledOut = _("Not for people who share a device.");
    this.#detail.textContent = this.#box.disabled
      ? ruledOut
      : this.rated
        ? `${meaning} ${leaving}`
        : meaning;
  }
}
