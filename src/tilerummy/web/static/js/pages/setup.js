/** The choices that make a table, and what this browser remembers of them. */

import { FIRST_LEVEL } from "../constants.js";
import { api, randomId } from "../lib/api.js";
import { unaskedName } from "../lib/my-name.js";
import { recall, remember } from "../lib/preferences.js";

/** @import { Occupant, Preset, Settings } from "../protocol.js" */
/** @typedef {{settings: Settings, seats: Occupant[]}} Setup */

/** @type {Setup} */
const FIRST_SETUP = {
  settings: {},
  seats: [{ kind: "me" }, { kind: "bot", level: FIRST_LEVEL }, { kind: "bot", level: FIRST_LEVEL }],
};

// One for each showing of the page, so that a second try after a lost answer makes no second table.
let requestId = randomId();
/**
 * A second try must give the same name too, though the profile has learnt it by then.
 * @type {string | undefined}
 */
let nameSent;
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) [requestId, nameSent] = [randomId(), undefined];
});

/** The choices last made on the new-game page. */
export function lastSetup() {
  return withoutMyName(recall("setup", FIRST_SETUP));
}

/** The last game against bots alone, which "Play now" repeats. */
export function soloSetup() {
  return withoutMyName(recall("solo-setup", FIRST_SETUP));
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

/** For "Play now". @param {Occupant[]} seats */
export function rememberSoloSeats(seats) {
  remember("solo-setup", { ...soloSetup(), seats });
}

/**
 * Make the table and go to it.
 * @param {Setup} setup
 */
export async function openTable(setup) {
  const [me, ...others] = setup.seats;
  if (me.name === undefined) nameSent ??= await unaskedName();
  const seats = [{ ...me, name: me.name ?? nameSent }, ...others];
  const { id } = await api("POST /api/tables", { body: { ...setup, seats, id: requestId } });
  // "Play now" is never rated, so that one tap puts nothing at stake.
  if (!setup.settings.rated && others.every(({ kind }) => kind === "bot"))
    remember("solo-setup", setup);
  location.assign(`/t/${id}`);
}

/**
 * The name that was used last time may since have been changed in the profile.
 * @param {Setup} setup
 * @returns {Setup}
 */
function withoutMyName({ settings, seats }) {
  return { settings, seats: [{ kind: "me" }, ...seats.slice(1)] };
}
