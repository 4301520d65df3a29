/** Choosing or dropping an exported game. The tab keeps it, so a reload shows it again. */

import { MAX_GAME_FILE_BYTES } from "../constants.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const KEPT_AS = "review-file";
// The rest of a request has to fit beside the game.
const ROOM_BYTES = 2048;
// Nobody's indenting makes a game this many times larger, so such a file is not even read.
const MOST_PADDING = 8;

/** Let the page take a file. Returns the text of the one that it has already, if any. */
export function offerFiles() {
  const input = /** @type {HTMLInputElement} */ (byId("game-file"));
  input.onchange = async () => {
    await take(input.files?.[0]);
    input.value = ""; // Or else the same file, once mended, could not be chosen again.
  };
  for (const id of ["choose-file", "another-file"]) byId(id).onclick = () => input.click();
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });
  // A link to the bare page asks for a file, whatever the tab has shown before.
  const game = new URLSearchParams(location.search).has("file") && sessionStorage.getItem(KEPT_AS);
  byId("another-file").hidden = !game;
  byId("file-choice").hidden = Boolean(game);
  return game || null;
}

/** The server has refused the file, so ask for another. */
export function askAgain() {
  byId("another-file").hidden = true;
  byId("file-choice").hidden = false;
}

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  const size = Math.floor(MAX_GAME_FILE_BYTES / 1024);
  const tooLarge = _("This file is too large. A game may take up to {size} kB.", { size });
  if (file.size > MOST_PADDING * MAX_GAME_FILE_BYTES) return refuse(tooLarge);
  let game;
  try {
    game = JSON.stringify(JSON.parse(await file.text()));
  } catch {
    return refuse(_("This is not a saved game. Choose a .json file from Tile Rummy."));
  }
  if (new Blob([JSON.stringify(game)]).size > MAX_GAME_FILE_BYTES - ROOM_BYTES) {
    return refuse(tooLarge);
  }
  sessionStorage.setItem(KEPT_AS, game);
  location.assign(`/review?${new URLSearchParams({ file: file.name })}`);
}

/** @param {string} reason */
function refuse(reason) {
  byId("problem").textContent = reason;
  byId("problem").scrollIntoView({ block: "nearest" });
}
