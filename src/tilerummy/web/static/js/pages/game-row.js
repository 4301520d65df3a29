/** A game in the home page's lists. */

import { h, icon, iconButton } from "../lib/dom.js";
import { settingsLine } from "../lib/house-rules.js";
import { _, language, listed, ngettext } from "../lib/i18n.js";
import { seatName, subjectName } from "../lib/seats.js";

/** @import { TableSummary } from "../protocol.js" */

/** Its elements last, so that news takes away neither the focus nor a tap that has begun. */
export class GameRow {
  /** Null if it is damaged or gone. @type {TableSummary | null} */
  game = null;
  #title = h("strong");
  #status = h("span", { class: "game-status" });
  #details = h("small");
  #review;
  #export;

  /**
   * @param {string} id
   * @param {() => unknown} remove
   */
  constructor(id, remove) {
    const download = { "aria-label": _("Export"), title: _("Export"), download: true };
    const href = `/api/tables/${id}/export`;
    this.#export = h("a", { class: "button quiet", href, ...download }, icon("download"));
    this.#review = h("a", { class: "button", href: `/review/${id}` }, _("Review"));
    const bin = iconButton("trash", _("Remove"), remove);
    this.element = h(
      "li",
      {},
      h("a", { class: "game-link", href: `/t/${id}` }, this.#title, this.#status, this.#details),
      h("div", { class: "game-actions" }, this.#review, this.#export, bin),
    );
  }

  get running() {
    return this.game !== null && this.game.status !== "finished";
  }

  /** @param {TableSummary} game */
  show(game) {
    this.#title.textContent = playersLine(game);
    this.#details.textContent = `${settingsLine(game.settings)} · ${when(new Date(game.updated_ms))}`;
    this.#showStatus(game, status(game));
  }

  showDamaged() {
    this.#title.textContent = _("A damaged game");
    this.#details.textContent = _("It cannot be opened.");
    this.#showStatus(null, "");
  }

  /** It was removed in another tab, or its seat was freed or moved to another device. */
  showGone() {
    this.#showStatus(null, _("No longer yours"));
  }

  /** @param {TableSummary | null} game @param {string} words */
  #showStatus(game, words) {
    this.game = game;
    this.#status.textContent = words;
    this.#status.classList.toggle("my-turn", game !== null && isMyTurn(game));
    this.#review.hidden = !game?.rounds_finished;
    this.#export.hidden = game?.status !== "finished";
    this.element.classList.toggle("unplayable", !game);
  }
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
function playersLine({ seats }) {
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
    const names = listed(winners.map((seat) => subjectName(seats, seat)));
    return ngettext("Winner: {names}", "Winners: {names}", winners.length, { names });
  }
  if (game.reserved !== null) return _("Waiting for the next deal");
  if (turn === null) return _("Between rounds");
  return isMe(turn) ? _("Your turn") : _("To play: {name}", { name: subjectName(seats, turn) });
}

/**
 * What the player believes when removing a game. The server refuses if they would resign unawares.
 * @param {TableSummary | null} game
 */
export function statusSeen(game) {
  // To somebody who waits for the next deal, the game has not started.
  return game?.status === "playing" && game.reserved === null ? "playing" : "lobby";
}

/** @param {TableSummary | null} game */
export function costOfRemoving(game) {
  if (!game) return _("It will leave your list for good.");
  if (game.status === "finished")
    return _("It will leave your list for good. Export it first to keep a copy.");
  if (statusSeen(game) === "lobby") return _("You will give up your seat at this table.");
  return _("This game is not over. Removing it means that you resign.");
}
