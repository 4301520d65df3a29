/**
 * The home page's lists of my games: the latest running ones above "Play now", the rest below.
 *
 * Rows are put in order only while the page is still hidden, or after the player removed one.
 * At other times each row changes where it stands, and new ones go to the end.
 */

import { ApiError, api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { costOfRemoving, GameRow, statusSeen } from "./game-row.js";

/** @import { MyTables } from "../protocol.js" */

const SHOWN_ABOVE = 2;
const SHOWN_BELOW = 4;
const REFRESH_MS = 15_000;

const [home, above, below] = ["home", "running", "games"].map(byId);
/** @type {Map<string, GameRow>} */
const rows = new Map();
let showingAll = false;
let requests = 0;

setInterval(() => {
  if (!document.hidden && [...rows.values()].some((row) => row.running)) refresh();
}, REFRESH_MS);

byId("all-games").addEventListener("click", () => {
  const first = below.querySelector("li[hidden] a");
  showingAll = true;
  for (const { element } of rows.values()) element.hidden = false;
  byId("all-games").hidden = true;
  if (first instanceof HTMLElement) first.focus();
});

export async function refresh({ reorder = false } = {}) {
  const request = ++requests;
  const list = await api("GET /api/tables").catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
  if (request !== requests) return;
  if (list && (reorder || home.classList.contains("arranging"))) arrange(list);
  else if (list) holdingStill(() => update(list));
  byId("games-problem").hidden = Boolean(list);
  byId("all-games").hidden = !below.querySelector("li[hidden]");
  byId("running-games").hidden = !above.children.length;
  byId("my-games").hidden = Boolean(list) && !below.children.length;
  home.classList.remove("arranging");
}

/** @param {MyTables} list */
function arrange(list) {
  rows.clear();
  below.replaceChildren();
  above.style.minHeight = "";
  const running = list.tables.filter(({ status }) => status !== "finished");
  above.replaceChildren(...running.slice(0, SHOWN_ABOVE).map(({ id }) => newRow(id)));
  update(list);
}

/** @param {MyTables} list */
function update({ tables, damaged }) {
  tables.sort((a, b) => Number(a.status === "finished") - Number(b.status === "finished"));
  for (const [place, { id }] of tables.filter(({ id }) => !rows.has(id)).entries()) {
    below.appendChild(newRow(id)).hidden = place >= SHOWN_BELOW && !showingAll;
  }
  below.append(...damaged.filter((id) => !rows.has(id)).map(newRow));
  for (const [id, row] of rows) {
    const game = tables.find((table) => table.id === id);
    if (game) row.show(game);
    else if (damaged.includes(id)) row.showDamaged();
    else row.showGone();
  }
}

/**
 * Keep "Play now" where it is, though the words above it may take a line more or less.
 * @param {() => void} change
 */
function holdingStill(change) {
  const top = () => byId("play").getBoundingClientRect().top;
  const before = top();
  above.style.minHeight = `${above.getBoundingClientRect().height}px`;
  change();
  if (top() !== before) scrollBy(0, top() - before);
}

/** @param {string} id */
function newRow(id) {
  const row = new GameRow(id, () => remove(id, row.game));
  rows.set(id, row);
  return row.element;
}

/**
 * @param {string} id
 * @param {GameRow["game"]} game as the player was shown it
 */
async function remove(id, game) {
  if (!(await confirmed(_("Remove this game?"), costOfRemoving(game), _("Remove")))) return;
  try {
    await api("DELETE /api/tables/{table_id}", { table_id: id, status: statusSeen(game) });
  } catch (refusal) {
    await refresh();
    throw refusal;
  }
  await refresh({ reorder: true });
  const heading = home.querySelector(".my-games:not([hidden]) h2");
  (heading instanceof HTMLElement ? heading : byId("play")).focus({ preventScroll: true });
}
