/** A reviewed turn in words. They state what happened and what was possible, and pass no verdict. */

import { tileName } from "../board/tiles.js";
import { _, ngettext } from "../lib/i18n.js";

/** @import { Turn } from "../protocol.js" */

/** @param {Turn} turn */
export function turnSentence({ laid, drawn, discarded }) {
  const sentences = [
    laid.length && ngettext("Laid {count} tile.", "Laid {count} tiles.", laid.length),
    drawn && _("Drew the {tile}.", { tile: tileName(drawn) }),
    discarded && _("Threw the {tile}.", { tile: tileName(discarded) }),
  ];
  return sentences.filter(Boolean).join(" ") || _("Passed.");
}

/** @param {Turn} turn */
export function markSentence({ mark, most }) {
  if (mark === "missed-out") return _("Could have gone out.");
  if (mark === "missed-opening") {
    return ngettext(
      "Could have opened with {count} tile.",
      "Could have opened with {count} tiles.",
      most,
    );
  }
  return ngettext("Could have laid {count} tile.", "Could have laid {count} tiles.", most);
}
