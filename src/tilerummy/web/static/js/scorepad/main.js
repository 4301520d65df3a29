/** The score pad page. This browser keeps the pad, and the server scores it. */

import { ApiError, api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { button, byId, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/preferences.js";
import { Retrier } from "../lib/retry.js";
import { editRound, unsavedRound } from "./round.js";
import { setupForm } from "./setup.js";
import { fitNames, sheetTable, standing } from "./sheet.js";

/**
 * @import { Pad, ScoreSheet } from "../protocol.js"
 * @import { Change, SavedPad } from "./pad.js"
 */

/** @type {SavedPad} */
const NO_PAD = { names: [], rounds: [], scoring: "penalty", joker_penalty: 0 };

const root = byId("pad");
const stillKept = _("Your scores are still kept in this browser.");
const retrier = new Retrier(stillKept);

/** @returns {SavedPad} */
const savedPad = () => recall("scorepad", NO_PAD);

/** @param {SavedPad} pad */
const isSaved = (pad) => JSON.stringify(pad) === JSON.stringify(savedPad());

/** The set only limits what is entered, so the server is not told. @param {SavedPad} pad */
const toScore = ({ tiles: _tiles, ...pad }) => pad;

/**
 * Change the pad as it stands now, whichever tab saved it. It is kept if the server can score it.
 * @param {Change} change
 * @returns {Promise<void>}
 */
async function save(change) {
  const before = savedPad();
  const pad = change(before);
  const sheet = await api("POST /api/scorepad", { body: toScore(pad) });
  if (!isSaved(before)) return save(change);
  remember("scorepad", pad);
  retrier.cancel();
  showSheet(pad, sheet);
  byId("add-round").focus();
}

async function showSaved() {
  const pad = savedPad();
  if (pad === NO_PAD) return fill(root, setupForm(null, save));
  root.prepend(retrier.notice);
  try {
    const sheet = await retrier.ask(() => api("POST /api/scorepad", { body: toScore(pad) }));
    if (isSaved(pad)) showSheet(pad, sheet);
  } catch (failure) {
    if (!(failure instanceof ApiError)) throw failure;
    showRefusal(failure.message);
  }
}

/** @param {string} message */
function showRefusal(message) {
  fill(
    root,
    h("p", { class: "notice error", role: "alert" }, message),
    h("p", {}, stillKept),
    button(_("Clear the scores"), clear, "danger"),
  );
}

/**
 * @param {SavedPad} pad
 * @param {ScoreSheet} sheet
 */
function showSheet(pad, sheet) {
  const add = button(
    [icon("plus"), _("Add round {number}", { number: pad.rounds.length + 1 })],
    () => editRound(pad, { round: pad.rounds.length, seat: 0 }, save),
    "primary large",
  );
  add.id = "add-round";
  const table = sheetTable(pad, sheet, (round, seat) => editRound(pad, { round, seat }, save));
  const scrolling = { tabindex: 0, role: "group", "aria-label": _("Scores") };
  const card = h("div", { class: "card pad-sheet", ...scrolling }, table);
  const played = pad.rounds.length > 0;
  fill(
    root,
    h("p", { class: "notice standing", role: "status" }, standing(pad, sheet)),
    card,
    played && h("p", { class: "muted centred" }, _("Tap a score to correct it.")),
    add,
    h(
      "div",
      { class: "row pad-actions" },
      button([icon("people"), _("Players and scoring")], () => {
        retrier.cancel();
        fill(root, setupForm(pad, save, showSaved));
      }),
      played && button([icon("download"), _("Download CSV")], () => download(toScore(pad))),
      played && button([icon("trash"), _("Clear the scores")], clear, "danger"),
    ),
  );
  fitNames(card);
}

/** @param {Pad} pad */
async function download(pad) {
  const { csv } = await api("POST /api/scorepad/csv", { body: pad });
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv;charset=utf-8" }));
  h("a", { href, download: "tile-rummy-scores.csv" }).click();
}

async function clear() {
  const question = _("Every round will be removed. The names stay.");
  if (await confirmed(_("Clear the scores"), question, _("Clear"))) {
    await save((latest) => ({ ...latest, rounds: [] }));
  }
}

/** Another tab may have changed the pad. Names that are being typed here stay. */
function catchUp() {
  if (!root.querySelector("form")) showSaved();
}

addEventListener("storage", ({ key }) => key === "rummy.scorepad" && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
addEventListener("resize", () => root.querySelectorAll(".pad-sheet").forEach(fitNames));

showSaved();
const unsaved = unsavedRound();
if (unsaved && savedPad() !== NO_PAD) editRound(savedPad(), unsaved, save);
