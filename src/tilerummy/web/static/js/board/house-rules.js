/**
 * The house rules that bear on how tiles are ordered, counted and marked. A page shows one game at
 * a time, so all its boards share them. Whether a play is legal is for the referee alone.
 */

import { RUN_ORDER } from "../constants.js";

/** @typedef {Partial<Record<keyof import("../protocol.js").Rules, unknown>>} Options */

/** The numbers as they follow each other in a run. The 1 may come twice. */
export let runOrder = RUN_ORDER;
export let jokersLock = false;
export let jokersOpen = true;

/** @param {Options} options those that are left out are as in the presets */
export function useRules({ one_after_13, locked_jokers, opening_jokers = true }) {
  runOrder = one_after_13 ? [...RUN_ORDER, 1] : RUN_ORDER;
  jokersLock = Boolean(locked_jokers);
  jokersOpen = Boolean(opening_jokers);
}
