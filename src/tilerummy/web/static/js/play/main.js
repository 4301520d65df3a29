/** The play page. */

import * as hints from "../coach/hints.js";
import * as together from "../together/table.js";
import * as controls from "./controls.js";
import * as menu from "./menu.js";
import { Page } from "./page.js";
import * as playback from "./playback.js";
import * as seats from "./seats.js";
import * as sheet from "./sheet.js";
import * as sounds from "./sounds.js";
import * as warming from "./warming.js";

const page = new Page();
for (const part of [playback, seats, controls, sheet, menu, sounds, warming, together, hints])
  part.install(page);
