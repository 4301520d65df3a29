/** What the offer at a table and the profile page share: turning on, and why that may not work. */

import { toast } from "../lib/dialogs.js";
import { _ } from "../lib/i18n.js";
import { turnOn } from "./push.js";

/** @type {Record<import("./push.js").Obstacle, string>} */
export const OBSTACLES = {
  http: _("No notifications here: the site has no https."),
  "home-screen": _("For notifications, add the game to your Home Screen."),
  browser: _("This browser cannot show notifications."),
  blocked: _("Notifications are blocked in this browser's settings."),
};

/** Call this straight from a tap. */
export async function askToTurnOn() {
  try {
    await turnOn();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    toast(_("This browser could not turn notifications on."));
  }
}
