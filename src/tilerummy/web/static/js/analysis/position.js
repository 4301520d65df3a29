/** A position with its rules, as the server takes it and as a link carries it. */

import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { linkBox } from "../lib/link-box.js";
import { notation } from "../lib/notation.js";

/** @import { Position } from "../protocol.js" */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * For example /solver?rules=greek&table=R6+R7+R8_K5+B5+J&rack=R9&option=tiles.160. A link escapes
 * neither `_` nor `.`, so it stays short and readable.
 * @param {string} page
 * @param {Position} position
 */
export function link(page, { rules, options, table, rack, opened }) {
  const fields = new URLSearchParams({ rules, table: notation(table, "_"), rack: rack.join(" ") });
  if (!opened) fields.set("opened", "no");
  for (const option of Object.entries(options)) fields.append("option", option.join("."));
  return `${page}?${fields}`;
}

/** The position in this page's link, as a request's body. Null if there is none. */
export function linkedQuery() {
  const fields = new URLSearchParams(location.search);
  if (!fields.has("table") && !fields.has("rack")) return null;
  return {
    rules: fields.get("rules") ?? "greek",
    options: Object.fromEntries(fields.getAll("option").map((option) => `${option}.`.split("."))),
    table: fields.get("table")?.replaceAll("_", "|") ?? "",
    rack: fields.get("rack") ?? "",
    opened: fields.get("opened") !== "no",
  };
}

/** @param {string} page @param {Position} position @param {string} [ending] more of the link */
export function share(page, position, ending = "") {
  const url = location.origin + link(page, position) + ending;
  const note = h("p", {}, _("The link holds these tiles and these rules."));
  const local = LOOPBACK.includes(location.hostname);
  const warning = _(
    "This address works only on this computer. For other devices, open the game at its home-network address.",
  );
  openDialog(_("Share"), [note, linkBox(url), local && h("p", { class: "muted" }, warning)]);
}
