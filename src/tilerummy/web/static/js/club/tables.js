/** The club's open tables, and its games to watch. */

import { button, byId, fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { followList } from "./feed.js";
import { LINGER_MS, SteadyList } from "./steady-list.js";
import { TableRow } from "./table-row.js";

/** @import { ClubTable } from "../protocol.js" */
/** @import { ClubList } from "./feed.js" */

export function showTables() {
  const [open, games] = ["open-tables", "games-to-watch"].map(
    (id) => new SteadyList(byId(id), byId("club-lists"), () => new TableRow()),
  );
  const status = byId("club-status");
  const showNew = button("", revealNew, "primary");
  /** @type {ClubList} */
  let latest = { open: [], games: [], mine: [] };
  let connected = false;
  let tidying = 0;

  /** @param {ClubTable[]} tables */
  const items = (tables) =>
    new Map(tables.map((table) => [table.id, { table, mine: latest.mine.includes(table.id) }]));

  function redraw() {
    open.redraw(items(latest.open));
    games.redraw(items(latest.games));
    fill(status);
  }

  function revealNew() {
    redraw();
    byId("open-tables").querySelector("h2")?.focus();
  }

  function update() {
    // Games first: one that has just ended may be all that stood in a new table's way.
    games.update(items(latest.games));
    const waiting = open.update(items(latest.open));
    clearTimeout(tidying);
    if (waiting || open.lingering || games.lingering) tidying = setTimeout(update, LINGER_MS / 3);
    if (!connected) return;
    const label = ngettext("Show {count} new table", "Show {count} new tables", waiting);
    if (showNew.textContent !== label) showNew.textContent = label;
    if (!waiting) fill(status);
    else if (!showNew.isConnected) fill(status, showNew);
  }

  followList(
    (list, returned) => {
      [latest, connected] = [list, true];
      if (returned) redraw();
      else update();
    },
    (refusal) => {
      connected = false;
      const words = refusal ?? _("Connecting…");
      if (status.textContent !== words) fill(status, h("p", { class: "notice" }, words));
    },
  );
}
