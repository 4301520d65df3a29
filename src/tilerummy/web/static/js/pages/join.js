/** The page that an invitation opens: who is there, and a seat to take or a place to watch. */

import { api } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { field, nameInput, submitting } from "../lib/forms.js";
import { rulesInForce, settingsLine } from "../lib/house-rules.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";
import { seatLabel, seatRow } from "./seat-rows.js";

/** @import { TableSummary } from "../protocol.js" */

const invitation = byId("invitation");
const { code = "" } = invitation.dataset;

/** @param {TableSummary} table */
function show(table) {
  const { seats } = table;
  if (seats.some(({ mine }) => mine) || table.reserved !== null)
    return location.replace(`/t/${table.id}`);
  const vacant = seats.some(({ kind, newcomer }) => kind === "open" && newcomer === null);
  const free = vacant && table.status !== "finished";
  const later = _("A round is under way. A new player watches, and gets tiles at the next deal.");
  const taken = seats.map(
    ({ kind }, seat) => kind !== "open" && seatRow(kind, seatLabel(seats, seat)),
  );
  fill(
    invitation,
    h("p", {}, _("You are invited to a game. Already at the table:")),
    h("ul", { class: "seat-list" }, taken),
    free && table.turn !== null && h("p", { class: "notice" }, later),
    free ? joinForm() : h("p", { class: "notice" }, _("Every seat is taken, but you can watch.")),
    h("a", { class: `button ${free ? "" : "primary"}`, href: `/t/${table.id}` }, _("Just watch")),
    h("details", {}, h("summary", {}, settingsLine(table.settings)), rulesInForce(table.rules)),
  );
}

function joinForm() {
  const name = nameInput(recall("name", ""));
  const problem = h("p", { class: "notice error", role: "alert" });
  const join = async () => {
    const { id } = await api("POST /api/invitations/{code}", { code, body: { name: name.value } });
    remember("name", name.value);
    location.replace(`/t/${id}`);
  };
  return h(
    "form",
    { class: "stack", onsubmit: submitting(join, problem) },
    field(_("Your name"), name),
    problem,
    h("button", { class: "button primary large" }, _("Take a seat")),
  );
}

api("GET /api/invitations/{code}", { code }).then(show, (error) =>
  fill(
    invitation,
    h("p", { class: "notice error", role: "alert" }, error.message),
    h("a", { class: "button primary", href: "/" }, _("Home")),
  ),
);
