/** Telling a player at an open table that it is their turn, with or without push. */

import { api } from "../lib/api.js";
import { badgeApp, markTab } from "./badge.js";
import { clearNotification } from "./push.js";

/** @import { Page } from "../play/page.js" */

const BUZZ_MS = [60, 60, 60];
// A player who has touched the page within this time is watching it, and needs no buzz.
const WATCHING_MS = 10_000;

/** @param {Page} page */
export function install(page) {
  let wasMyTurn = page.myTurn;
  let touched = performance.now();
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (touched = performance.now()), { capture: true });
  }
  function update() {
    const myTurn = page.myTurn || page.dueElsewhere;
    markTab(myTurn);
    if (myTurn === wasMyTurn) return;
    wasMyTurn = myTurn;
    recount();
    if (myTurn && performance.now() - touched > WATCHING_MS) buzz();
  }
  page.onState(update);
  page.addEventListener("status", update);
  const clear = () => document.hidden || clearNotification(page.id).catch(() => {});
  document.addEventListener("visibilitychange", clear);
  clear();
  recount();
}

/** Other games may be waiting too, so the server is asked for the number on the app's icon. */
async function recount() {
  if (!("setAppBadge" in navigator)) return;
  const waiting = await api("GET /api/next-table").catch(() => null);
  if (waiting) badgeApp(waiting.count);
}

function buzz() {
  // A browser refuses, and complains, until the player has touched the page.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
}
