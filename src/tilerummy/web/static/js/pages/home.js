/** The home page: one click to a game, a box for a code, and my games. */

import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { submitting } from "../lib/forms.js";
import { settingsLine } from "../lib/house-rules.js";
import { ngettext } from "../lib/i18n.js";
import { showMyGames } from "./my-games.js";
import { openTable, soloSetup } from "./setup.js";

function describeQuickGame() {
  const { settings, seats } = soloSetup();
  const against = ngettext("Against {count} bot", "Against {count} bots", seats.length - 1);
  byId("quick-game").textContent = `${against} · ${settingsLine(settings)}`;
}

async function followCode() {
  const typed = /** @type {HTMLInputElement} */ (byId("code")).value;
  // A slash or a dot would change the address that is asked for.
  const code = typed.replace(/[^\p{L}\p{N}]/gu, "") || "-";
  await api("GET /api/invitations/{code}", { code });
  location.assign(`/join/${code}`);
}

byId("play").addEventListener(
  "click",
  submitting(() => openTable(soloSetup())),
);
byId("enter-code").addEventListener("submit", submitting(followCode, byId("code-problem")));

// Unlike `load`, this also fires when the back button brings the page out of the browser's cache.
addEventListener("pageshow", () => {
  describeQuickGame();
  showMyGames();
});
