/** The turn timer, beside the name of whoever is to play. The server keeps the real one. */

import { toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { styled } from "./styles.js";

/** @import { Page } from "../play/page.js" */

const HURRY_SECONDS = 10;
// Several ticks a second, so that no second is skipped when one comes late.
const TICK_MS = 250;

/** @param {Page} page */
export async function install(page) {
  const clock = h("span", { class: "clock", role: "timer", "aria-label": _("Time left") });
  let deadline = 0;
  let warned = false;

  function wind() {
    const { round, time_left_ms: left = null } = page.latest ?? {};
    if (!round || left === null) return clock.remove();
    // Unlike performance.now(), the date goes on while a phone sleeps.
    deadline = Date.now() + left;
    page.badge(round.turn).append(clock);
    tick();
  }

  function tick() {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (clock.textContent === text) return;
    clock.textContent = text;
    const hurry = seconds <= HURRY_SECONDS;
    clock.classList.toggle("hurry", hurry);
    if (hurry && !warned && clock.isConnected && page.myTurn) {
      toast(ngettext("{count} second left", "{count} seconds left", seconds));
    }
    warned = hurry;
  }

  page.addEventListener("received", wind);
  wind();
  await styled;
  setInterval(tick, TICK_MS);
}
