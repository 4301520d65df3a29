/** The page that an invitation opens: who is there, and a seat to take or a place to watch. */

import { api } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { rulesInForce, settingsLine } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";
import { hasFreeSeat, seatForm } from "./seat-form.js";
import { seatLabel, seatRow } from "./seat-rows.js";

/** @import { Join, TableSummary } from "../protocol.js" */

const invitation = byId("invitation");
const { code = "" } = invitation.dataset;

/** @param {Join} body */
const join = (body) => api("POST /api/invitations/{code}", { code, body });

/** @param {TableSummary} table */
function show(table) {
  const { id, seats, status, round, turn, settings } = table;
  if (seats.some(({ mine }) => mine) || table.reserved !== null) {
    // Joining again changes nothing, but puts a table that was removed back on the player's list.
    join({}).finally(() => location.replace(`/t/${id}`));
    return;
  }
  const [free, over] = [hasFreeSeat(table), status === "finished"];
  const taken = seats.map(
    ({ kind }, seat) => kind !== "open" && seatRow(kind, seatLabel(seats, seat)),
  );
  const form = free && seatForm(join, { round, running: turn !== null, rounds: settings.rounds });
  const full = _("Every seat is taken, but you can watch.");
  const watch = over ? _("See the result") : _("Just watch");
  fill(
    invitation,
    h(
      "p",
      {},
      over
        ? _("This game is over. It was played by:")
        : _("You are invited to a game. Already at the table:"),
    ),
    h("ul", { class: "seat-list" }, taken),
    form || (!over && h("p", { class: "notice" }, full)),
    h("a", { class: `button ${free ? "" : "primary"}`, href: `/t/${id}` }, watch),
    h("details", {}, h("summary", {}, settingsLine(settings)), rulesInForce(table.rules)),
  );
}

api("GET /api/invitations/{code}", { code }).then(show, (error) =>
  fill(
    invitation,
    h("p", { class: "notice error", role: "alert" }, error.message),
    h("a", { class: "button primary", href: "/" }, _("Home")),
  ),
);
