/** The tally with this company, on the final score sheet. */

import { api } from "../lib/api.js";
import { addStylesheet } from "../lib/stylesheets.js";
import { tallyElement } from "./tally.js";

/** @param {import("../play/page.js").Page} page whose match is over */
export async function install(page) {
  // The sheet is whole without it, so a failure goes unmentioned.
  const asked = api("GET /api/results/{table_id}/tally", { table_id: page.id }).catch(() => null);
  const [tally] = await Promise.all([asked, addStylesheet("tally")]);
  if (!tally || tally.played < 2) return;
  page.sheetItems.unshift(() => tallyElement(tally));
  page.emit("sheet");
}
