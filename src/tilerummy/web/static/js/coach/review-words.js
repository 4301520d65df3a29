/** A reviewed turn in words. They state what happened and what was possible, and pass no verdict. */

import { tileName } from "../board/tiles.js";
import { _, ngettext } from "../lib/i18n.js";

/** @import { Turn } from "../protocol.js" */

/** @param {Turn} turn @param {boolean} drawsFirst whether the rules put the draw before the play */
export function turnSentence({ laid, drawn, took, discarded }, drawsFirst) {
  const play = laid.length && ngettext("Laid {count} tile.", "Laid {count} tiles.", laid.length);
  const values = { tile: drawn ? tileName(drawn) : "" };
  const draw =
    drawn &&
    (took ? _("Took the {tile} from the discards.", values) : _("Drew the {tile}.", values));
  const sentences = [
    ...(drawsFirst ? [draw, play] : [play, draw]),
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
