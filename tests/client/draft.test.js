import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../src/tilerummy/web/static/js/board/draft.js";
import { facesOf, tilesOf } from "../../src/tilerummy/web/static/js/board/faces.js";
import { FREE_WIDTH, LINE, layOut } from "../../src/tilerummy/web/static/js/board/layout.js";
import { resize } from "../../src/tilerummy/web/static/js/board/rack.js";

const PLACES = 40;

let seed = 7;
function random(below) {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}
const pick = (items) => items[random(items.length)];
const randomFace = () => (random(12) ? pick("RYKB") + (1 + random(13)) : "J");
const randomRun = (colour = pick("RYKB"), start = 1 + random(9)) =>
  Array.from({ length: 3 + random(3) }, (_, index) => colour + (start + index));

/** The position after others have added to some melds, cut some and laid one, and I have drawn. */
function afterOthersPlay({ table, rack }) {
  const grown = table.map((meld) => (random(5) ? meld : [...meld, randomFace()]));
  const cut = (meld) => [meld.slice(0, 2), meld.slice(2)].filter((piece) => piece.length);
  return {
    table: [...grown.flatMap((meld) => (random(9) ? [meld] : cut(meld))), randomRun()],
    rack: [...rack.slice(random(2)), randomFace()],
  };
}

/** One random thing that can happen to `game.draft`. */
function act(game) {
  const { draft } = game;
  const laid = tilesOf(draft.rows);
  const all = [...laid, ...draft.places.filter(Boolean)];
  const held = [...new Set(Array.from({ length: 1 + random(4) }, () => pick(all)))];
  const onMeld = { onto: pick(laid), side: pick(["left", "right"]), under: true };
  pick([
    () => draft.move(held, { place: random(PLACES) }),
    () => draft.move(held, { spot: { line: random(6), x: random(20) - 2 } }),
    () => laid.length && draft.move(held, onMeld),
    () => laid.length && draft.move([held[0]], onMeld),
    () => draft.undo(),
    () => draft.redo(),
    () => draft.sort(pick(["runs", "groups"])),
    () => {
      game.draft = Object.assign(new Draft(), JSON.parse(JSON.stringify(draft)));
    },
    () => {
      Object.assign(game, afterOthersPlay(game));
      draft.advance(game.table, game.rack, draft.rows, []);
    },
  ])();
}

function assertFits({ rows, free, size, lines, scrolls }, width, height, where) {
  assert.ok(scrolls || lines * size * LINE <= height, `${where}: too tall`);
  const spans = [
    { ...free, end: free.x + FREE_WIDTH },
    ...rows.map(({ spot, tiles }) => ({ ...spot, end: spot.x + tiles.length })),
  ];
  for (const a of spans) {
    assert.ok(a.x >= 0 && a.end * size <= width + 1 && a.line < lines, `${where}: off the table`);
    const overlaps = (b) => a !== b && a.line === b.line && a.x < b.end && b.x < a.end;
    assert.ok(!spans.some(overlaps), `${where}: overlap`);
  }
}

test("whatever is moved, undone or played by others, no tile appears, vanishes or is covered", () => {
  for (let number = 0; number < 60; number++) {
    const [width, height] = [300 + random(900), 150 + random(500)];
    const game = {
      table: Array.from({ length: random(22) }, () => randomRun()),
      rack: Array.from({ length: 14 }, randomFace),
      draft: new Draft(),
    };
    game.draft.advance(game.table, game.rack, [], []);
    game.draft.places = resize(game.draft.places, PLACES);
    for (let move = 0; move < 60; move++) {
      act(game);
      const { table, rack, draft } = game;
      const layout = layOut(draft.rows, width, height, 54);
      draft.keepLayout(layout.rows);
      draft.tidy(10);
      const tiles = [...tilesOf(layout.rows), ...draft.places.filter(Boolean)];
      const where = `game ${number}, move ${move}`;
      assert.deepEqual(facesOf(tiles).sort(), [...table.flat(), ...rack].sort(), where);
      assert.equal(new Set(tiles.map((tile) => tile.id)).size, tiles.length, where);
      assert.equal(draft.places.length, PLACES, where);
      assertFits(layout, width, height, where);
    }
  }
});

test("a draft that an earlier release left in the browser is still read, as the player arranged it", () => {
  const [five, six] = [
    { id: 1, face: "R5" },
    { id: 2, face: "R6" },
  ];
  const saved = {
    base: [],
    rows: [{ tiles: [five], spot: { line: 0, x: 1 } }],
    past: [[]],
    future: [],
    hand: [five, six],
    places: [null, six],
    homes: { 1: 0 },
    marked: [six],
    lastId: 2,
  };
  const draft = Object.assign(new Draft(), structuredClone(saved));
  draft.tidy(10);
  assert.deepEqual(JSON.parse(JSON.stringify(draft)), { ...saved, order: null, columns: 10 });
  draft.undo();
  assert.deepEqual([draft.table, draft.places], [[], [five, six]]);
});
