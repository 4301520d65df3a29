/** A row in a list of outside bots. */

import { h } from "../lib/dom.js";
import { PRESET_NAMES } from "../lib/house-rules.js";
import { picture } from "../lib/pictures.js";
import { outsideName } from "../lib/seats.js";
import { ratingText } from "../ratings/figures.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { MyBot, OnlineBot } from "../protocol.js" */

/**
 * @param {MyBot | OnlineBot} bot
 * @param {string} note
 * @param {Child[]} actions
 */
export function botRow({ name, ratings }, note, actions) {
  const rated = ratings.map((each) => `${PRESET_NAMES[each.preset]}: ${ratingText(each)}`);
  const notes = [note, ...rated].filter(Boolean).map((line) => h("small", {}, line));
  const words = h("span", {}, h("strong", {}, outsideName(name)), notes);
  const who = h("div", { class: "outside-bot-name" }, picture("robot"), words);
  return h("li", { class: "outside-bot" }, who, h("div", { class: "row" }, actions));
}
