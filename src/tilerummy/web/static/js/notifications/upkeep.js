/** Runs on each page of the installed app, and of a browser that may show notifications. */

import { isOn, registerWorker } from "./push.js";

// Neither was asked for, so a failure is not the player's business. The next page tries again.
registerWorker().catch(() => {});
isOn().catch(() => {});
