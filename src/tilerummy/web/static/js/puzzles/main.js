/** The puzzle page. Its address holds the puzzle, or is bare for the daily one. */

import { link, linkedQuery } from "../analysis/position.js";
import { ApiError, api } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { button, byId, fill, h, icon } from "../lib/dom.js";
import { submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { Retrier } from "../lib/retry.js";
import { showGoOut } from "./go-out.js";
import { choosePuzzle, chosenPreset, ratedPuzzle } from "./menu.js";
import { board, clearPage, verdict } from "./page.js";
import { sendAttempts } from "./rating.js";
import { showWhichTile } from "./which-tile.js";
import { linkedWhichTile, whichTileLink } from "./which-tile-link.js";

/** @import { Presets, Rules } from "../protocol.js" */
/** @import { AnyPuzzle } from "./menu.js" */

const retrier = new Retrier();
/** @type {Presets["presets"] | undefined} */
let presets;
const more = /** @type {HTMLButtonElement} */ (byId("more"));

/** @param {AnyPuzzle} puzzle */
function show(puzzle) {
  const signal = clearPage();
  const { position } = puzzle;
  // The daily puzzle's rules are not the player's choice, so the next one does not keep them.
  const under = "day" in puzzle ? chosenPreset() : position;
  const another = submitting(async () => {
    const found = await ratedPuzzle(under);
    // A slow answer must not replace a puzzle that has been chosen since.
    if (!signal.aborted) open(found);
  });
  const next = button([_("Next puzzle"), icon("forward")], another, "primary");
  if ("throws" in puzzle) showWhichTile(puzzle, next, signal);
  else showGoOut(puzzle, /** @type {Rules} */ (presets?.[position.rules]), next);
}

/** @param {AnyPuzzle} puzzle */
function open(puzzle) {
  retrier.cancel();
  const address = "throws" in puzzle ? whichTileLink(puzzle) : link("/puzzle", puzzle.position);
  history.pushState(null, "", "day" in puzzle ? "/puzzle" : address);
  show(puzzle);
  verdict.element.focus();
}

/** The puzzle of this page's address. Until it has come, no draft is touched. */
async function showLinked() {
  clearPage();
  board.mode = "view";
  board.load({ table: [] });
  fill(byId("about"), h("h1", {}, _("Puzzles")));
  const waiting = h("p", {}, _("Setting up the tiles…"));
  fill(byId("panel"), h("div", { class: "verdict", role: "status" }, retrier.notice, waiting));
  const [body, whichTile] = [linkedQuery(), linkedWhichTile()];
  /** @returns {Promise<AnyPuzzle>} */
  const request = async () => {
    presets ??= (await api("GET /api/presets")).presets;
    more.disabled = false;
    if (whichTile) return api("POST /api/puzzle/which-tile", { body: whichTile });
    return body ? api("POST /api/puzzle", { body }) : api("GET /api/puzzle/daily");
  };
  try {
    show(await retrier.ask(request));
  } catch (error) {
    if (!(error instanceof ApiError) || !body) throw error;
    openDialog(_("This link is no puzzle"), h("p", { role: "alert" }, error.message));
    history.replaceState(null, "", "/puzzle");
    await showLinked();
  }
}

more.addEventListener("click", () => choosePuzzle(open));
addEventListener("popstate", showLinked);
byId("analysis").scrollIntoView({ block: "nearest" });
showLinked();
sendAttempts();
