/** The chart of tiles left by turn: a line for each player, and a dot on each marked turn. */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @import { Review } from "../protocol.js" */

const [WIDTH, HEIGHT] = [340, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [24, WIDTH - 10, 8, HEIGHT - 20];
const TILES_APART = 5;

export class Chart {
  element;
  legend;
  #cursor = svg("line", { class: "cursor", y1: TOP, y2: BOTTOM });
  #x;

  /**
   * @param {Review} review
   * @param {string[]} names
   * @param {(turn: number) => void} onChoose
   */
  constructor({ turns, frames }, names, onChoose) {
    const sizes = names.map((_name, seat) => frames.map(({ racks }) => racks[seat].length));
    const highest = Math.ceil(Math.max(...sizes.flat()) / TILES_APART) * TILES_APART;
    const last = Math.max(turns.length, 1);
    const x = (/** @type {number} */ turn) => LEFT + (turn / last) * (RIGHT - LEFT);
    const y = (/** @type {number} */ tiles) => BOTTOM - (tiles / highest) * (BOTTOM - TOP);
    this.#x = x;

    const grid = multiples(TILES_APART, highest).flatMap((tiles) => [
      svg("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: y(tiles), y2: y(tiles) }),
      svg("text", { x: LEFT - 6, y: y(tiles) + 4, "text-anchor": "end" }, String(tiles)),
    ]);
    const ticks = multiples(5 * Math.ceil(last / 40), last).map((turn) =>
      svg("text", { x: x(turn), y: HEIGHT - 4, "text-anchor": "middle" }, String(turn)),
    );
    const lines = sizes.map((counts, seat) => {
      const points = counts.map((tiles, turn) => `${x(turn)},${y(tiles)}`).join(" ");
      return svg("polyline", { class: `seat-${seat}`, points });
    });
    const dots = turns.flatMap(({ seat, mark }, index) => {
      const [cx, cy] = [x(index + 1), y(sizes[seat][index + 1])];
      const r = mark === "missed-out" ? 5 : 2.6;
      return mark ? [svg("circle", { class: `seat-${seat}`, cx, cy, r })] : [];
    });
    const ends = names.map((name, seat) => `${name} ${sizes[seat].at(-1)}`).join(", ");
    const label = _("Tiles left after each turn. At the end: {ends}.", { ends });
    const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
    this.element = svg("svg", frame, ...grid, ...ticks, this.#cursor, ...lines, ...dots);
    this.element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.element.getBoundingClientRect();
      const share = (((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT);
      onChoose(Math.round(Math.max(0, Math.min(1, share)) * turns.length));
    });

    /** @param {Element} sample @param {string} meaning */
    const key = (sample, meaning) =>
      h("li", {}, svg("svg", { viewBox: "0 0 24 10", "aria-hidden": "true" }, sample), meaning);
    this.legend = h(
      "ul",
      { class: "legend" },
      names.map((name, seat) =>
        key(svg("polyline", { class: `seat-${seat}`, points: "0,5 24,5" }), name),
      ),
      key(svg("circle", { cx: 12, cy: 5, r: 3 }), _("More could be laid")),
    );
  }

  /** @param {number} turn */
  moveCursor(turn) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(this.#x(turn)));
  }
}

/** From 0 up to `most`. @param {number} interval @param {number} most */
function multiples(interval, most) {
  return Array.from(
    { length: Math.floor(most / interval) + 1 },
    (_unused, index) => index * interval,
  );
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
