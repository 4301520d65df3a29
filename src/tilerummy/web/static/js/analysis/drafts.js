/** Unfinished work that the browser keeps, for each of the last few positions that had some. */

import { recall, remember } from "../lib/preferences.js";

const KEPT = 8;

/** @template T */
export class Drafts {
  #name;

  /** @param {string} name under which the browser stores them */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} link names the position */
  get(link) {
    return this.#all().find((kept) => kept.link === link)?.draft;
  }

  /** @param {string} link @param {T | null} draft null forgets it */
  set(link, draft) {
    const others = this.#all().filter((kept) => kept.link !== link);
    remember(this.#name, (draft ? [{ link, draft }, ...others] : others).slice(0, KEPT));
  }

  /** The latest first. A browser may hold a lone one. @returns {{link: string, draft: T}[]} */
  #all() {
    return [recall(this.#name, [])].flat();
  }
}
