/** The score pad page. This browser keeps the pad, and the server scores it. */

import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { button, byId, fill, h, icon } from "../lib/dom.js";
import { _, listed, ngettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";
import { editRound, unsavedRound } from "./round.js";
import { setupForm } from "./setup.js";

/** @import { Pad, ScoreSheet } from "../protocol.js" */

const root = byId("pad");

/** @returns {Pad | null} */
const savedPad = () => recall("scorepad", null);

/** The pad is kept only if the server can score it. @param {Pad} pad */
async function save(pad) {
  const sheet = await api("POST /api/scorepad", { body: pad });
  remember("scorepad", pad);
  showSheet(pad, sheet);
  byId("add-round").focus();
}

async function showSaved() {
  const pad = savedPad();
  if (pad) showSheet(pad, await api("POST /api/scorepad", { body: pad }));
  else fill(root, setupForm(null, save));
}

/**
 * @param {Pad} pad
 * @param {ScoreSheet} sheet
 */
function showSheet(pad, sheet) {
  const add = button(
    [icon("plus"), _("Add round {number}", { number: pad.rounds.length + 1 })],
    () => editRound(pad, { round: pad.rounds.length, seat: 0 }, save),
    "primary large",
  );
  add.id = "add-round";
  const played = pad.rounds.length > 0;
  fill(
    root,
    h("p", { class: "notice standing", role: "status" }, standing(pad, sheet)),
    h("div", { class: "card pad-sheet" }, sheetTable(pad, sheet)),
    played && h("p", { class: "muted centred" }, _("Tap a score to correct it.")),
    add,
    h(
      "div",
      { class: "row pad-actions" },
      button([icon("people"), _("Players and scoring")], () =>
        fill(root, setupForm(pad, save, showSaved)),
      ),
      played && button([icon("download"), _("Download CSV")], () => download(pad)),
      played && button([icon("trash"), _("Clear the scores")], () => clear(pad), "danger"),
    ),
  );
}

/**
 * @param {Pad} pad
 * @param {ScoreSheet} sheet
 */
function standing(pad, { leaders }) {
  if (!leaders.length) return _("When a round ends, enter the tiles left on each rack.");
  const names = listed(leaders.map((seat) => pad.names[seat]));
  const text = ngettext("Winner so far: {names}", "Winners so far: {names}", leaders.length, {
    names,
  });
  return [icon("star"), text];
}

/**
 * @param {Pad} pad
 * @param {ScoreSheet} sheet
 */
function sheetTable(pad, sheet) {
  const rows = sheet.rounds.map(({ points, winners }, round) => {
    const cells = points.map((score, seat) => {
      const values = { name: pad.names[seat], number: round + 1, score };
      const attributes = {
        type: "button",
        class: winners.includes(seat) ? "round-winner" : null,
        "aria-label": _("{score}: correct round {number} for {name}", values),
        onclick: () => editRound(pad, { round, seat }, save),
      };
      return h("td", {}, h("button", attributes, score));
    });
    return h("tr", {}, h("th", { scope: "row" }, round + 1), cells);
  });
  /** @param {string} label @param {number[]} values */
  const summary = (label, values) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      values.map((value, seat) =>
        h("td", { class: sheet.leaders.includes(seat) ? "leads" : null }, value),
      ),
    );
  const names = pad.names.map((name) => h("th", { scope: "col" }, h("span", {}, name)));
  return h(
    "table",
    { "data-players": pad.names.length },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, _("Round")), names)),
    h("tbody", {}, rows),
    h(
      "tfoot",
      {},
      summary(_("Total"), sheet.points),
      pad.scoring === "collect" && summary(_("Wins"), sheet.rounds_won),
    ),
  );
}

/** @param {Pad} pad */
async function download(pad) {
  const { csv } = await api("POST /api/scorepad/csv", { body: pad });
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv;charset=utf-8" }));
  h("a", { href, download: "tile-rummy-scores.csv" }).click();
}

/** @param {Pad} pad */
async function clear(pad) {
  const question = _("Every round will be removed. The names stay.");
  if (await confirmed(_("Clear the scores"), question, _("Clear"))) {
    await save({ ...pad, rounds: [] });
  }
}

// Another tab has changed the pad.
addEventListener("storage", (event) => event.key === "rummy.scorepad" && showSaved());

showSaved().then(() => {
  const [pad, unsaved] = [savedPad(), unsavedRound()];
  if (pad && unsaved) editRound(pad, unsaved, save);
});
