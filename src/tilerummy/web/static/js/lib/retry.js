/** Requests whose answer a page cannot do without. */

import { ApiError } from "./api.js";
import { button, fill, h } from "./dom.js";
import { _ } from "./i18n.js";

/** Asks one thing at a time. While the server is out of reach, it says so and offers to try again. */
export class Retrier {
  /** For the page to place. It is empty unless a request has failed. */
  notice = h("div", { class: "failure" });
  #tryAgain = () => {};
  #message = h("p", { role: "alert" });
  #button = button(_("Try again"), () => this.#tryAgain());
  #asking = new AbortController();

  /** @param {string} [reassurance] a sentence to follow the failure's own */
  constructor(reassurance = "") {
    this.reassurance = reassurance;
  }

  /**
   * The answer, once there is one. A refusal is thrown. If something else is asked meanwhile, or
   * `cancel` is called, the promise never settles, so no caller sees an answer that is out of date.
   * @template T
   * @param {() => Promise<T>} request
   * @returns {Promise<T>}
   */
  async ask(request) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    for (;;) {
      const [outcome] = await Promise.allSettled([request()]);
      if (signal.aborted) return new Promise(() => {});
      const error = outcome.status === "rejected" && outcome.reason;
      if (!(error instanceof ApiError && error.passing)) {
        fill(this.notice);
        if (outcome.status === "rejected") throw error;
        return outcome.value;
      }
      this.#message.textContent = `${error.message} ${this.reassurance}`.trim();
      // The button keeps the keyboard through a second failure.
      if (!this.#button.parentNode) fill(this.notice, this.#message, this.#button);
      await new Promise((resolve) => {
        this.#tryAgain = () => signal.aborted || resolve(null);
        addEventListener("online", this.#tryAgain, { once: true, signal });
      });
    }
  }

  cancel() {
    this.#asking.abort();
    fill(this.notice);
  }
}
