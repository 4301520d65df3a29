/** The door of a site for members: joining by the host's link, or signing in as a member. */

import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { submitting } from "../lib/forms.js";
import { recall, remember } from "../lib/preferences.js";
import { readCode } from "../pages/typed-code.js";
import "../profile/deleting.js";
import { openSignIn } from "../profile/sign-in.js";

const SIGN_IN = "/me#code=";
const box = /** @type {HTMLInputElement} */ (byId("link"));

/** @param {string} code */
async function join(code) {
  await api("POST /api/membership", { body: { code } });
  const table = recall("wanted-table", "/");
  remember("wanted-table", null);
  if (location.pathname === "/door") location.replace(table);
  else location.reload();
}

/** The box takes the host's link, a whole message with it inside, or a code that signs in. */
async function enter() {
  const linked = box.value.match(/#join=([\w-]+)/)?.[1];
  const read = readCode(box.value);
  if (!linked && "path" in read && read.path.startsWith(SIGN_IN)) {
    openSignIn(read.path.slice(SIGN_IN.length));
  } else await join((linked ?? box.value).slice(0, 100));
}

/** Nothing is sent until a person presses: some mail scanners run a page's scripts. */
function followLink() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const code = asked.get("join");
  byId("welcome").hidden = !code;
  byId("closed").hidden = Boolean(code);
  byId("join").onclick = submitting(() => join((code ?? "").slice(0, 100)), byId("join-problem"));
  if (asked.has("code")) {
    history.replaceState(null, "", location.pathname);
    openSignIn(asked.get("code") ?? "");
  }
}

// The host's link usually opens in another tab, which then leads on to this table.
if (/^\/(join|t)\//.test(location.pathname)) remember("wanted-table", location.pathname);
byId("enter").onsubmit = submitting(enter, byId("link-problem"));
byId("sign-in").onclick = () => openSignIn();
followLink();
addEventListener("hashchange", followLink);
