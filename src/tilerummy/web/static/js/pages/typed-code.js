/** Reading the home page's code box, into which people also paste links and whole messages. */

import { CODE_LENGTH, DEVICE_CODE_LENGTH, RECOVERY_CODE_LENGTH } from "../constants.js";

const INVITATION_LINK = new RegExp(`/join/(\\w{${CODE_LENGTH}})`, "i");
const TABLE_LINK = /\/(?:t|review)\/[0-9a-f]{20}(?:#seat=[\w-]+)?/;
const SIGN_IN_LINK = /\/me#code=[\w-]+/;

/**
 * An invitation's code, or the path of a table or a sign-in.
 * A link's host is dropped: one server has many.
 * @param {string} typed
 * @returns {{code: string} | {path: string}}
 */
export function readCode(typed) {
  const invited = typed.match(INVITATION_LINK)?.[1];
  const path = (typed.match(TABLE_LINK) ?? typed.match(SIGN_IN_LINK))?.[0];
  if (invited) return { code: invited };
  if (path) return { path };
  // A slash or a dot would change the address that is asked for. One letter too many stays wrong.
  const letters = typed.match(/[\p{L}\p{N}]/gu) ?? ["-"];
  if (letters.length === DEVICE_CODE_LENGTH || letters.length === RECOVERY_CODE_LENGTH) {
    return { path: `/me#code=${letters.join("")}` };
  }
  return { code: letters.slice(0, CODE_LENGTH + 1).join("") };
}
