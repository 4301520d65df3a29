/** The club's page. Each part is drawn by a module of its own. */

import { byId } from "../lib/dom.js";
import { show as showOutsideBots } from "../outside/online-bots.js";
import { showTables } from "./tables.js";

showTables();
showOutsideBots(byId("outside-bots"));
