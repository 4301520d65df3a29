/**
 * What playing with others adds to the play page. A game against bots loads only this file: each
 * other part is fetched when a table first needs it.
 */

import { ApiError, api } from "../lib/api.js";
import { confirmed, toast } from "../lib/dialogs.js";
import { button, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isMember, seatName } from "../lib/seats.js";

/** @import { Page } from "../play/page.js" */
/** @import { State } from "../protocol.js" */

const CLAIM_AGAIN_MS = 1500;

/** @type {{needed: (state: State) => boolean, load: () => Promise<{install(page: Page): unknown}>}[]} */
const PARTS = [
  { needed: ({ status }) => status === "lobby", load: () => import("./lobby.js") },
  { needed: ({ you }) => you.seats.length > 1, load: () => import("./cover.js") },
  { needed: ({ time_left_ms }) => time_left_ms !== null, load: () => import("./timer.js") },
  { needed: hasCompany, load: () => import("./company.js") },
];

/** @param {Page} page */
export function install(page) {
  const waiting = new Set(PARTS);
  page.addEventListener("state", () => {
    for (const part of waiting) {
      if (!page.state || !part.needed(page.state)) continue;
      waiting.delete(part);
      part.load().then(({ install }) => install(page));
    }
  });
  page.menuItems.push(
    () => carryButton(page),
    () => resignButton(page),
  );
  page.sheetItems.push(() => rematchButton(page));
  claimSeat(page);
  addEventListener("hashchange", () => claimSeat(page));
}

/**
 * Whether any seat is, or may become, that of a person at another device.
 * @param {State} state
 */
function hasCompany({ seats, you }) {
  return seats.some(({ kind }, seat) => kind !== "bot" && !you.seats.includes(seat));
}

/**
 * Take the seat that a private link carries. The token stays in the address until the server has
 * answered, so that a reload asks again too.
 * @param {Page} page
 */
async function claimSeat(page) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return;
  const forget = () => history.replaceState(null, "", location.pathname);
  try {
    await api("POST /api/tables/{table_id}/claim", { table_id: page.id, body: { token } });
    forget();
    location.reload();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.passing) setTimeout(() => claimSeat(page), CLAIM_AGAIN_MS);
    else toast(error.message);
    if (error.status === 404) forget();
  }
}

/** @param {Page} page */
function carryButton(page) {
  const { state } = page;
  if (!state?.you.seats.length || state.status === "finished") return null;
  const carry = async () => (await import("./links.js")).openCarry(page);
  return button([icon("phone"), _("Move to another device")], carry);
}

/** @param {Page} page */
function resignButton(page) {
  const { state } = page;
  const seat = state?.you.seat ?? null;
  if (state?.status !== "playing" || seat === null || state.seats[seat].resigned) return null;
  const title =
    state.you.seats.length > 1
      ? _("{name}, do you resign?", { name: seatName(state.seats, seat) })
      : _("Resign from the game?");
  const consequence =
    state.seats.filter(({ resigned }) => !resigned).length > 2
      ? _("A bot will finish your seat, and you cannot win.")
      : _("The game will end, and the other player wins.");
  const resign = async () =>
    (await confirmed(title, consequence, _("Resign"))) && page.command({ type: "resign" });
  return button([icon("flag"), _("Resign")], resign);
}

/** @param {Page} page */
function rematchButton(page) {
  const { state } = page;
  if (state?.status !== "finished") return null;
  if (state.rematch) {
    const link = { class: "button gold large", href: `/t/${state.rematch}` };
    return h("a", link, _("Go to the rematch"));
  }
  const rematch = async () => {
    if (await page.command({ type: "rematch" })) location.assign(`/t/${page.latest?.rematch}`);
  };
  return isMember(state) ? button(_("Play again"), rematch, "gold large") : null;
}
