/**
 * How a finished table asks the club's page to start looking at once. It is not in the address,
 * so that no link, reload or back button starts a rated game unasked.
 */

import { PACES } from "../constants.js";
import { keysOf } from "../lib/forms.js";

/** @import { PairingRequest, Settings } from "../protocol.js" */

const KEY = "rummy.new-opponent";

/** A table at none of the club's paces leads to the choice of one. @param {Settings} settings */
export function seekNewOpponent({ paired, preset, turn_seconds }) {
  const pace = keysOf(PACES).find((each) => PACES[each] === turn_seconds);
  if (paired && pace) sessionStorage.setItem(KEY, JSON.stringify({ preset, pace }));
  location.assign("/club");
}

/** What was asked for, once. @returns {Required<Omit<PairingRequest, "name">> | null} */
export function takeWish() {
  const wish = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  return wish;
}
