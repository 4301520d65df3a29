/** Sorting a rack, and finding a drawn tile its place in one that the player has arranged. */

import { byColour, byNumber, colourOf, maxBy, numberOf, without } from "./faces.js";
import { highRank } from "./melds.js";
import { append, cluster, resize, used } from "./rack.js";
import { chooseMelds, meldsOn } from "./rack-melds.js";

/** @import { Tile } from "./faces.js" */
/** @import { Order, Places } from "./rack.js" */
/** @import { Opening } from "./rack-melds.js" */

/**
 * Layouts of a sorted rack, the most even first. Melds lead, each with a gap for its handle, and
 * then comes a section for each colour or number. The rack gains a line only if handles need it.
 * @param {Places} places
 * @param {Order} order
 * @param {number} columns
 * @param {Opening} [opening]
 * @returns {Places[]}
 */
export function sortedLayouts(places, order, columns, opening) {
  const [compare, keyOf] = order === "runs" ? [byColour, colourOf] : [byNumber, numberOf];
  const tiles = places.filter((tile) => tile !== null).sort(compare);
  const found = chooseMelds(tiles, order, opening);
  const melds = found.sort((a, b) => compare(a[0], b[0])).map((meld) => [...meld, null]);
  const loose = without(tiles, found.flat());
  if (order === "runs") sortForRuns(loose);
  const alone = (/** @type {Tile} */ tile) =>
    order === "groups" && loose.filter((other) => keyOf(other) === keyOf(tile)).length === 1;
  const spaced = loose.flatMap((tile, index) => {
    const last = loose[index - 1];
    const joins = !last || keyOf(last) === keyOf(tile) || (alone(last) && alone(tile));
    return joins ? [tile] : [null, tile];
  });
  const tight = [...melds.flat(), ...loose];
  const size = Math.max(places.length, Math.ceil(tight.length / columns) * columns);
  const tiers = [
    inLines([...melds, ...sectionsOf(spaced, spaced.length)], columns),
    ...[spaced, loose].map((rest) => [around(melds, rest, columns, size)]),
  ];
  return (
    tiers.map((layouts) => fitting(layouts, size)).find(([any]) => any) ?? [resize(tight, size)]
  );
}

/**
 * Where a 1 may follow the 13, it goes to that end of its colour if its partners are nearer there.
 * @param {Tile[]} tiles
 */
function sortForRuns(tiles) {
  const ranks = new Map(
    tiles.map((tile) => {
      const low = Math.max(...tiles.map((other) => runBond(tile, other)));
      const high = Math.max(...tiles.map((other) => runBond(other, tile)));
      return [tile, high > low ? highRank(tile) : numberOf(tile)];
    }),
  );
  tiles.sort((a, b) => colourOf(a) - colourOf(b) || Number(ranks.get(a)) - Number(ranks.get(b)));
}

/** The layout that moves the fewest tiles. @param {Places[]} layouts @param {Places} places */
export function nearest(layouts, places) {
  /** @param {Places} layout */
  const stay = (layout) => layout.filter((tile, at) => tile && tile.id === places[at]?.id).length;
  return maxBy(layouts, stay) ?? layouts[0];
}

/**
 * Add a tile beside its partners, or else apart. The others keep their order and their gaps.
 * @param {Places} places
 * @param {Tile} tile
 * @param {number} columns
 */
export function join(places, tile, columns) {
  const sections = sectionsOf(places, columns);
  const spots = sections.flatMap((tiles) =>
    [0, ...tiles.map((_, at) => at + 1)].map((at) => ({ tiles, at })),
  );
  const best = maxBy(spots, ({ tiles, at }) => appeal(tiles, at, tile));
  if (!best) return append(places, tile);
  const first = places.indexOf(best.tiles[0]);
  const slid = insert(places, first + best.at, tile, first, columns);
  const apart = slid && setApart(slid, columns);
  if (apart && lackingHandles(apart, columns).length <= lackingHandles(places, columns).length) {
    return apart;
  }
  // Its line is full, so whole sections move from line to line. A new meld is worth another line.
  const inMelds = melded(best.tiles).length;
  best.tiles.splice(best.at, 0, tile);
  const layouts = inLines(sections.flatMap(withHandles), columns);
  const spare = melded(best.tiles).length > inMelds ? columns : 0;
  const [within, grown] = [0, spare].map((more) => fitting(layouts, places.length + more));
  return nearest(within.length ? within : grown, places) ?? apart ?? append(places, tile);
}

/** A section, cut after each meld, which gains a gap. @param {Tile[]} tiles @returns {Places[]} */
function withHandles(tiles) {
  const [meld] = meldsOn(tiles, tiles.length);
  if (!meld) return tiles.length ? [tiles] : [];
  return [[...tiles.slice(0, meld.to), null], ...withHandles(tiles.slice(meld.to))];
}

/** @param {Places} places @param {number} columns */
const lackingHandles = (places, columns) =>
  meldsOn(places, columns).filter(({ handle }) => handle === undefined);

/**
 * Open a gap for the handle of each meld that lacks one, if its line has a place to spare.
 * @param {Places} places
 * @param {number} columns
 */
export function setApart(places, columns) {
  const opened = lackingHandles(places, columns)
    .map(({ to }) => insert(places, to, null, to - 1, columns))
    .find(Boolean);
  return opened ?? places;
}

/**
 * How well a tile would suit a place in a section. Above zero, it has found a partner.
 * @param {Tile[]} tiles
 * @param {number} at
 * @param {Tile} tile
 */
function appeal(tiles, at, tile) {
  const [left, right] = [tiles[at - 1], tiles[at]];
  const before = melded(tiles);
  const after = melded([...tiles.slice(0, at), tile, ...tiles.slice(at)]);
  const gain = after.length - before.length;
  if (gain <= 0 && (before.includes(left) || before.includes(right))) return 0;
  const inOrder = gain > 0 && after[after.indexOf(tile) - 1] === left;
  return 10 * gain + (inOrder ? 3 : 0) + bond(left, tile) + bond(tile, right) - bond(left, right);
}

/** How near two tiles, in this order, are to a meld. @param {Tile} [a] @param {Tile} [b] */
function bond(a, b) {
  if (!a || !b) return 0;
  const step = numberOf(b) - numberOf(a);
  if (colourOf(a) !== colourOf(b)) return step ? 0 : 3;
  return step === -1 ? 1 : runBond(a, b);
}

/** The same for two tiles that rise, as in a run. @param {Tile} a @param {Tile} b */
function runBond(a, b) {
  return colourOf(a) === colourOf(b) ? ([0, 4, 2][highRank(b) - numberOf(a)] ?? 0) : 0;
}

/** Those of a section's tiles that lie in melds. @param {Tile[]} tiles */
const melded = (tiles) => meldsOn(tiles, tiles.length).flatMap((meld) => meld.tiles);

/**
 * Insert before the place `at`. Tiles slide along the line of the place `near`, into a gap that
 * neither parts two sections nor holds a handle. Returns nothing if the line has none.
 * @param {Places} places
 * @param {number} at
 * @param {Tile | null} item
 * @param {number} near
 * @param {number} columns
 */
function insert(places, at, item, near, columns) {
  const start = near - (near % columns);
  const line = places.slice(start, start + columns);
  const handles = meldsOn(places, columns).map(({ handle }) => handle);
  const spare = [...line.keys()]
    .filter((i) => !line[i] && !(line[i - 1] && line[i + 1]) && !handles.includes(start + i))
    .map((i) => start + i);
  const gap = maxBy(spare, (place) => 1 / (Math.abs(place - at) + 1));
  if (gap === undefined) return;
  const result = places.filter((_, place) => place !== gap);
  result.splice(gap < at ? at - 1 : at, 0, item);
  return result;
}

/** The stretches of tiles between gaps and the ends of lines. @param {Places} places @param {number} columns */
function sectionsOf(places, columns) {
  return places.flatMap((tile, at) =>
    tile && !(at % columns && places[at - 1]) ? [cluster(places, at, columns)] : [],
  );
}

/** @param {Places[]} layouts @param {number} size */
const fitting = (layouts, size) =>
  layouts
    .filter((layout) => used(layout) && used(layout) <= size)
    .map((layout) => resize(layout, size));

/**
 * Whole sections in the middle of the rack, in lines of each width that takes them, shortest first.
 * @param {Places[]} sections
 * @param {number} columns
 */
function inLines(sections, columns) {
  const layouts = [];
  for (
    let width = Math.max(...sections.map(({ length }) => length), 1);
    width <= columns;
    width += 1
  ) {
    /** @type {Places[]} */
    const lines = [];
    for (const section of sections) {
      const line = lines.at(-1) ?? [];
      const added = line.at(-1) ? [null, ...section] : section;
      if (line.length && line.length + added.length <= width) line.push(...added);
      else lines.push([...section]);
    }
    const margin = resize([], Math.floor((columns - width) / 2));
    layouts.push(lines.flatMap((line) => resize([...margin, ...line], columns)));
  }
  return layouts;
}

/**
 * Each meld whole in the first line that takes it, and the rest in the places left. Empty if not all fit.
 * @param {Places[]} melds
 * @param {Places} rest
 * @param {number} columns
 * @param {number} size
 */
function around(melds, rest, columns, size) {
  const lines = Array.from({ length: size / columns }, () => /** @type {Places} */ ([]));
  const isPlaced = (/** @type {Places} */ part) => {
    const line = lines.find(({ length }) => length + part.length <= columns);
    // A gap is needed only after a tile.
    if (part[0] || line?.at(-1)) line?.push(...part);
    return line;
  };
  const longestFirst = [...melds].sort((a, b) => b.length - a.length);
  const fits = [...longestFirst, ...rest.map((place) => [place])].every(isPlaced);
  return fits ? lines.flatMap((line) => resize(line, columns)) : [];
}
