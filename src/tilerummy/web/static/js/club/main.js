/** The club's page. Each part is drawn by a module of its own. */

import { byId } from "../lib/dom.js";
import { show as showOutsideBots } from "../outside/online-bots.js";
import * as pairing from "./pairing.js";
import { showTables } from "./tables.js";

pairing.install();
showTables();
showOutsideBots(byId("outside-bots"));
