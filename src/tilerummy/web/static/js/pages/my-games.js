/** The home page's list of my games: the running ones, then the finished. */

import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { byId, fill, h, icon, iconButton } from "../lib/dom.js";
import { settingsLine } from "../lib/house-rules.js";
import { _, language, listed, ngettext } from "../lib/i18n.js";
import { seatName } from "../lib/seats.js";

/** @import { MyTables, TableSummary } from "../protocol.js" */

const SHOWN_AT_FIRST = 4;

let shown = SHOWN_AT_FIRST;
byId("all-games").addEventListener("click", async () => {
  shown = Infinity;
  await showMyGames();
  byId("games").children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
});

export async function showMyGames() {
  /** @type {MyTables} */
  const { tables } = await api("/api/tables");
  tables.sort((a, b) => Number(a.status === "finished") - Number(b.status === "finished"));
  fill(byId("games"), tables.slice(0, shown).map(gameRow));
  byId("all-games").hidden = tables.length <= shown;
  byId("my-games").hidden = !tables.length;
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
      iconButton("trash", _("Remove"), () => remove(game)),
    ),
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
  if (turn === null) return _("Between rounds");
  return isMe(turn) ? _("Your turn") : _("To play: {name}", { name: seatName(seats, turn) });
}

/** @param {TableSummary} game */
async function remove(game) {
  const consequence = {
    lobby: _("You will give up your seat at this table."),
    playing: _("This game is not over. Removing it means that you resign."),
    finished: _("It will leave your list for good. Export it first to keep a copy."),
  }[game.status];
  if (!(await confirmed(_("Remove this game?"), consequence, _("Remove")))) return;
  await api(`/api/tables/${game.id}`, undefined, "DELETE");
  await showMyGames();
  byId("my-games").querySelector("h2")?.focus();
}
