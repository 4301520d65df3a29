/** The choices that make a table, and what this browser remembers of them. */

import { api, randomId } from "../lib/api.js";
import { recall, remember } from "../lib/preferences.js";

/** @import { Occupant, Preset, Settings } from "../protocol.js" */
/** @typedef {{settings: Settings, seats: Occupant[]}} Setup */

/** @type {Setup} */
const FIRST_SETUP = {
  settings: {},
  seats: [{ kind: "me" }, { kind: "bot", level: "normal" }, { kind: "bot", level: "normal" }],
};

// One for each showing of the page, so that a second try after a lost answer makes no second table.
let requestId = randomId();
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) requestId = randomId();
});

/** The choices last made on the new-game page. */
export function lastSetup() {
  return withMyName(recall("setup", FIRST_SETUP));
}

/** The last game against bots alone, which "Play now" repeats. */
export function soloSetup() {
  return withMyName(recall("solo-setup", FIRST_SETUP));
}

/**
 * For "Play now", and for the new-game page to start from.
 * @param {Preset} preset
 */
export function rememberPreset(preset) {
  for (const name of ["setup", "solo-setup"]) {
    const { settings, seats } = recall(name, FIRST_SETUP);
    remember(name, { settings: { ...settings, preset }, seats });
  }
}

/**
 * Make the table and go to it.
 * @param {Setup} setup
 */
export async function openTable(setup) {
  const { id } = await api("POST /api/tables", { body: { ...setup, id: requestId } });
  remember("name", setup.seats[0].name);
  if (setup.seats.slice(1).every(({ kind }) => kind === "bot")) remember("solo-setup", setup);
  location.assign(`/t/${id}`);
}

/**
 * @param {Setup} setup
 * @returns {Setup}
 */
function withMyName({ settings, seats }) {
  return { settings, seats: [{ kind: "me", name: recall("name", "") }, ...seats.slice(1)] };
}
