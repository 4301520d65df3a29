/**
 * What playing with others adds to the play page. A game against bots loads only this file: each
 * other part is fetched when a table first needs it.
 */

import { confirmed } from "../lib/dialogs.js";
import { button, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isMember, subjectName } from "../lib/seats.js";

/** @import { Page } from "../play/page.js" */
/** @import { State } from "../protocol.js" */

/**
 * @typedef {object} Part
 * @property {(state: State) => boolean} needed
 * @property {() => Promise<{install(page: Page, neededBy: State): unknown}>} load
 */

/** @type {Part[]} */
const PARTS = [
  { needed: ({ status }) => status === "lobby", load: () => import("./lobby.js") },
  { needed: ({ you, shared }) => shared || you.seats.length > 1, load: () => import("./cover.js") },
  { needed: (s) => !inDays(s) && s.time_left_ms !== null, load: () => import("./timer.js") },
  { needed: (s) => inDays(s) && s.round !== null, load: () => import("./days.js") },
  { needed: hasOtherDevices, load: () => import("./presence.js") },
  {
    needed: (s) => s.round !== null && Boolean(amongStrangers(s) || s.settings.rated),
    load: () => import("./strangers.js"),
  },
  { needed: hasCompany, load: () => import("./talk.js") },
  { needed: hasCompany, load: () => import("../notifications/table.js") },
  { needed: mayBlock, load: () => import("../conduct/table.js") },
  { needed: hasNews, load: () => import("../play/news.js") },
  {
    needed: ({ status, you }) => status === "finished" && you.seats.length > 0,
    load: () => import("../record/sheet-tally.js"),
  },
  {
    needed: (s) => s.status === "finished" && s.settings.rated && s.you.seats.length > 0,
    load: () => import("../ratings/sheet-change.js"),
  },
  {
    needed: (s) =>
      s.status === "finished" &&
      s.you.seats.length === 1 &&
      !hasOtherDevices(s) &&
      !amongStrangers(s),
    load: () => import("../bots/sheet-suggestion.js"),
  },
  {
    needed: (s) => isWorthCatchingUp(s) || (inDays(s) && s.round !== null),
    load: () => import("./catch-up.js"),
  },
];

// No state comes when a wait ends, so the page looks for itself.
const TICK_MS = 500;

/** A place for buttons in the lobby's top bar. */
export const lobbyTools = h("span");

/** Unlike performance.now(), the date goes on while a phone sleeps. @type {WeakMap<State, number>} */
const receivedAt = new WeakMap();

/**
 * What is left now of a time that a state gave.
 * @param {State} state
 * @param {number | null} ms
 */
export function timeLeft(state, ms) {
  return ms && Math.max(ms - (Date.now() - (receivedAt.get(state) ?? Date.now())), 0);
}

/** Whether the table goes a turn at a time, and is not live. @param {State} state */
export const inDays = ({ settings }) => settings.turn_days !== null;

/** @param {State} state */
export const amongStrangers = ({ settings }) => Boolean(settings.listed || settings.paired);

/**
 * Whether strangers have sat down together, so that the host can change nothing any more.
 * @param {State} state
 */
export const seatsStrangers = (state) =>
  amongStrangers(state) && state.seats.filter(({ kind }) => kind === "person").length > 1;

/**
 * As `page.onState`, and also as time passes.
 * @param {Page} page
 * @param {(state: State) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onTick(page, listener, signal) {
  page.onState(listener, signal);
  const ticking = setInterval(() => page.state && listener(page.state), TICK_MS);
  signal?.addEventListener("abort", () => clearInterval(ticking));
}

/** In a live game, only what a bot did for the player is worth a dialog. @param {State} state */
export function isWorthCatchingUp(state) {
  const { catch_up, last_round } = state;
  if (inDays(state)) return Boolean(catch_up || last_round);
  return Boolean(catch_up?.for_me.some(({ by }) => by === "bot"));
}

/** @param {Page} page */
export function install(page) {
  const waiting = new Set(PARTS);
  page.addEventListener("received", () => {
    if (page.latest && !receivedAt.has(page.latest)) receivedAt.set(page.latest, Date.now());
  });
  page.onState((state) => {
    for (const part of waiting) {
      if (!part.needed(state)) continue;
      waiting.delete(part);
      part.load().then(
        ({ install }) => install(page, state),
        () => offerReload(page),
      );
    }
  });
  page.menuItems.push(
    () => carryButton(page),
    () => resignButton(page),
  );
  page.sheetItems.push(() => rematchButton(page));
  followPrivateLink(page);
  addEventListener("hashchange", () => followPrivateLink(page));
}

/**
 * For a part that did not come. Most browsers never try a failed import again, but a reload does,
 * and loses nothing. That happens by itself once a lost connection is back.
 * @param {Page} page
 */
function offerReload(page) {
  if (document.getElementById("not-loaded")) return;
  const reload = () => location.reload();
  const line = h("p", { role: "alert" }, _("Part of this page did not load."));
  const notice = h("div", { class: "failure" }, line, button(_("Try again"), reload));
  const card = h("div", { id: "not-loaded", class: "notice" }, notice);
  page.onState(({ round }) => {
    const slot = round ? page.slots.banner : page.slots.lobby;
    if (card.parentNode !== slot) slot.prepend(card);
  });
  page.onMessage("state", ({ first }) => first && reload());
  addEventListener("online", reload);
}

/**
 * Whether any seat is, or may become, that of a person at another device.
 * @param {State} state
 */
function hasOtherDevices({ seats, you }) {
  return seats.some(({ kind }, seat) => kind !== "bot" && !you.seats.includes(seat));
}

/** Whether this device's player has, or may get, somebody to talk to. @param {State} state */
function hasCompany(state) {
  return isMember(state) && hasOtherDevices(state);
}

/** Whether there is somebody whom this device's player may block or report. @param {State} state */
function mayBlock(state) {
  const { seats, you } = state;
  const others = seats.some(({ kind }, seat) => kind === "person" && !you.seats.includes(seat));
  return others && (isMember(state) || amongStrangers(state));
}

/**
 * Whether a player can miss anything: by a timer, by a bot in their seat, or by a resignation.
 * @param {State} state
 */
function hasNews({ seats, round, time_left_ms }) {
  const people = seats.filter(({ kind }) => kind !== "bot").length;
  return round !== null && (people > 1 || time_left_ms !== null);
}

/** @param {Page} page */
async function followPrivateLink(page) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return;
  const module = await import("./claim.js").catch(() => offerReload(page));
  module?.claimSeat(page.id, token);
}

/** @param {Page} page */
function carryButton(page) {
  const { state } = page;
  if (!state?.you.seats.length || state.status === "finished") return null;
  const label = [icon("phone"), _("Move to another device")];
  // A rated seat stays with its profile, so the other device has to join that.
  if (state.settings.rated) return h("a", { class: "button", href: "/me#add" }, label);
  const carry = async () => (await page.load(() => import("./links.js")))?.openCarry(page);
  return button(label, carry);
}

/** @param {Page} page */
function resignButton(page) {
  const { state } = page;
  const seat = state?.you.seat ?? null;
  if (state?.status !== "playing" || seat === null || state.seats[seat].resigned) return null;
  const title =
    state.you.seats.length > 1
      ? _("{name}, do you resign?", { name: subjectName(state.seats, seat, true) })
      : _("Resign from the game?");
  const consequence =
    state.seats.filter(({ resigned }) => !resigned).length > 2
      ? _("A bot will finish your seat, and you cannot win.")
      : _("The game will end, and the other player wins.");
  const resign = async () =>
    (await confirmed(title, consequence, _("Resign"))) && page.command({ type: "resign" });
  return button([icon("flag"), _("Resign")], resign);
}

/**
 * It asks even if there is a rematch already, as everybody may have removed that one since.
 * @param {Page} page
 */
export function rematchButton(page, look = "gold large") {
  const { state } = page;
  if (state?.status !== "finished") return null;
  const label = state.rematch ? _("Go to the rematch") : _("Play again");
  // Among strangers, asking for one is the business of strangers.js.
  if (!isMember(state) || amongStrangers(state)) {
    return state.rematch
      ? h("a", { class: `button ${look}`, href: `/t/${state.rematch}` }, label)
      : null;
  }
  const rematch = async () => {
    if (await page.command({ type: "rematch" })) location.assign(`/t/${page.latest?.rematch}`);
  };
  return button(label, rematch, look);
}
