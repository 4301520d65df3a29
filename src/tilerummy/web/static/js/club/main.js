/** The club's page. Each part is drawn by a module of its own. */

import { showTables } from "./tables.js";

showTables();
