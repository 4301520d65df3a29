/** The button that deletes a profile, on any page that includes my_data.html. */

import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { _ } from "../lib/i18n.js";
import { startAfresh } from "./forgetting.js";

async function deleteProfile() {
  const warning = _(
    "Your record, chat lines and score pads are erased, you resign your running games, and all your devices are signed out. Others keep the games that they played with you. This cannot be undone.",
  );
  if (!(await confirmed(_("Delete my profile?"), warning, _("Delete for good")))) return;
  await startAfresh(() => api("DELETE /api/profile"));
}

document.getElementById("delete")?.addEventListener("click", deleteProfile);
