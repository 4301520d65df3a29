/** The home page's list of my games: the running ones, then the finished. */

import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { byId, fill, h, icon, iconButton } from "../lib/dom.js";
import { settingsLine } from "../lib/house-rules.js";
import { _, language, listed, ngettext } from "../lib/i18n.js";
import { seatName } from "../lib/seats.js";

/** @import { TableSummary } from "../protocol.js" */

const SHOWN_AT_FIRST = 4;

let shown = SHOWN_AT_FIRST;
byId("all-games").addEventListener("click", async () => {
  shown = Infinity;
  await showMyGames();
  byId("games").children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
});

export async function showMyGames() {
  const { tables, damaged } = await api("GET /api/tables");
  tables.sort((a, b) => Number(a.status === "finished") - Number(b.status === "finished"));
  fill(byId("games"), tables.slice(0, shown).map(gameRow), damaged.map(damagedRow));
  byId("all-games").hidden = tables.length <= shown;
  byId("my-games").hidden = !tables.length && !damaged.length;
}

/** @param {TableSummary} game */
function gameRow(game) {
  const finished = game.status === "finished";
  const exporting = { "aria-label": _("Export"), title: _("Export"), download: true };
  return h(
    "li",
    {},
    h(
      "a",
      { class: "game-link", href: `/t/${game.id}` },
      h("strong", {}, company(game)),
      h("span", { class: `game-status ${isMyTurn(game) ? "my-turn" : ""}` }, status(game)),
      h("small", {}, `${settingsLine(game.settings)} · ${when(new Date(game.updated_ms))}`),
    ),
    h(
      "div",
      { class: "game-actions" },
      game.rounds_finished > 0 &&
        h("a", { class: "button", href: `/review/${game.id}` }, _("Review")),
      finished &&
        h(
          "a",
          { class: "button quiet", href: `/api/tables/${game.id}/export`, ...exporting },
          icon("download"),
        ),
      iconButton("trash", _("Remove"), () => remove(game.id, costOfRemoving(game))),
    ),
  );
}

/** @param {string} id */
function damagedRow(id) {
  const bin = iconButton("trash", _("Remove"), () => remove(id, _("It cannot be opened.")));
  return h(
    "li",
    {},
    h("a", { class: "game", href: `/t/${id}` }, h("strong", {}, _("A damaged game"))),
    h("div", { class: "game-actions" }, bin),
  );
}

/**
 * The time if it was today, or else the day.
 * @param {Date} date
 */
function when(date) {
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(language, { timeStyle: "short" })
    : date.toLocaleDateString(language, { day: "numeric", month: "short" });
}

/**
 * Who plays, leaving me out unless several of us share this device.
 * @param {TableSummary} game
 */
function company({ seats }) {
  const shared = seats.filter(({ mine }) => mine).length > 1;
  const names = seats.flatMap(({ kind, mine }, seat) =>
    kind === "person" && (shared || !mine) ? [seatName(seats, seat)] : [],
  );
  const bots = seats.filter(({ kind }) => kind === "bot").length;
  if (bots) names.push(ngettext("{count} bot", "{count} bots", bots));
  if (!names.length) return _("A new table");
  return shared ? listed(names) : _("With {players}", { players: listed(names) });
}

/** @param {TableSummary} game */
function isMyTurn({ turn, seats }) {
  return turn !== null && seats[turn].mine;
}

/** @param {TableSummary} game */
function status(game) {
  const { seats, turn, winners } = game;
  const isMe = (/** @type {number} */ seat) =>
    seats.every(({ mine }, other) => mine === (other === seat));
  if (game.status === "lobby") return _("Not started yet");
  if (game.status === "finished") {
    if (winners.length === 1 && isMe(winners[0])) return _("You won");
    const names = listed(winners.map((seat) => seatName(seats, seat)));
    return ngettext("Winner: {names}", "Winners: {names}", winners.length, { names });
  }
  if (game.reserved !== null) return _("Waiting for the next deal");
  if (turn === null) return _("Between rounds");
  return isMe(turn) ? _("Your turn") : _("To play: {name}", { name: seatName(seats, turn) });
}

/** @param {TableSummary} game */
function costOfRemoving({ status, reserved }) {
  if (status === "finished")
    return _("It will leave your list for good. Export it first to keep a copy.");
  if (status === "lobby" || reserved !== null)
    return _("You will give up your seat at this table.");
  return _("This game is not over. Removing it means that you resign.");
}

/**
 * @param {string} id
 * @param {string} consequence
 */
async function remove(id, consequence) {
  if (!(await confirmed(_("Remove this game?"), consequence, _("Remove")))) return;
  await api("DELETE /api/tables/{table_id}", { table_id: id });
  await showMyGames();
  byId("my-games").querySelector("h2")?.focus();
}
