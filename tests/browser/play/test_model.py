"""The board's pure modules, run in the browser that they are written for."""

import pytest

DROPS = [
    # The row, what is dropped, the side, the place of the tile under it, and the result.
    ("", "R7 R5 R6", "right", None, "R5 R6 R7"),
    ("", "B9 J R9", "right", None, "R9 B9 J"),
    ("", "R5 R7 J", "right", None, "R5 J R7"),
    ("R4 R5 R6 R7 R8", "R6", "left", 0, "R4 R5 R6 | R6 R7 R8"),
    ("R3 R4 R5 R6 R7", "R6 R5", "left", 0, "R3 R4 R5 R6 | R5 R6 R7"),
    ("R4 R5 J R7 R8", "R7", "left", 0, "R4 R5 J R7 | R7 R8"),
    ("R4 R5 R6", "R9", "left", 0, "R4 R5 R6 R9"),
    ("R4 R5 R6 R9", "R8 R7", "left", 0, "R4 R5 R6 R7 R8 R9"),
    ("R4 R5 R6", "K1", "left", 0, "K1 R4 R5 R6"),
    ("R5 R6", "J", "left", 0, "J R5 R6"),
    ("R5 R6", "J", "right", 1, "R5 R6 J"),
    ("R12 R13", "J", "right", 1, "J R12 R13"),
    ("R1 R2", "J", "left", 0, "R1 R2 J"),
    ("J R5 R6 J", "R3", "right", None, "R3 J R5 R6 J"),
    ("J R5 R6", "R4", "left", None, "J R4 R5 R6"),
    ("J R5 R6", "R4", "left", 0, "R4 R5 R6 | J"),
    ("R5 R6 J", "R4", "right", 2, "R4 R5 R6 J"),
    ("R5 J R7", "R6 R8", "right", 1, "R5 R6 R7 R8 | J"),
    ("R5 B5 J", "K5", "right", 2, "R5 K5 B5 | J"),
    ("R5 B5 J", "K5", "left", 0, "R5 K5 B5 J"),
    ("R5 Y5 B5 J", "K5", "left", 0, "R5 Y5 K5 B5 | J"),
    ("R5 B5 J", "B5", "right", 2, "R5 B5 B5 J"),
]

DROP = """async (cases) => {
    const { drop } = await import("/static/js/board/melds.js");
    let id = 0;
    const tiles = (text) => text.split(" ").filter(Boolean).map((face) => ({ id: ++id, face }));
    return cases.map(([text, dropped, side, under]) => {
        const row = tiles(text);
        const rows = drop(row, tiles(dropped), side, row[under]);
        return rows.map((row) => row.map((tile) => tile.face).join(" ")).join(" | ");
    });
}"""

# Random moves, undos and changes by others, on felts of random sizes. Returns the first fault.
SHUFFLE_ABOUT = """async (seed) => {
    const { Draft } = await import("/static/js/board/draft.js");
    const { layOut, FREE_WIDTH } = await import("/static/js/board/layout.js");
    const { resize } = await import("/static/js/board/rack.js");
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    const pick = (items) => items[random(items.length)];
    const face = () => (random(12) ? "RYKB"[random(4)] + (1 + random(13)) : "J");
    const run = (c = "RYKB"[random(4)], n = 1 + random(9)) =>
        Array.from({ length: 3 + random(3) }, (_, i) => c + (n + i));
    const bag = (faces) => faces.flat().sort().join();

    for (let game = 0; game < 60; game++) {
        const [width, height] = [300 + random(900), 150 + random(500)];
        let table = Array.from({ length: random(22) }, () => run());
        let rack = Array.from({ length: 14 }, face);
        let draft = new Draft();
        draft.advance(table, rack, [], []);
        draft.places = resize(draft.places, 40);
        for (let step = 0; step < 60; step++) {
            const laid = draft.rows.flatMap((row) => row.tiles);
            const all = [...laid, ...draft.places.filter(Boolean)];
            const held = [...new Set(Array.from({ length: 1 + random(4) }, () => pick(all)))];
            const side = pick(["left", "right"]);
            pick([
                () => draft.move(held, { place: random(40) }),
                () => draft.move(held, { spot: { line: random(6), x: random(20) - 2 } }),
                () => laid.length && draft.move(held, { onto: pick(laid), side, under: true }),
                () => laid.length && draft.move([held[0]], { onto: pick(laid), side, under: true }),
                () => draft.undo(),
                () => draft.redo(),
                () => (draft = Object.assign(new Draft(), JSON.parse(JSON.stringify(draft)))),
                () => {
                    const grown = table.map((meld) => (random(5) ? meld : [...meld, face()]));
                    const cut = (meld) => [meld.slice(0, 2), meld.slice(2)].filter((m) => m.length);
                    table = [...grown.flatMap((meld) => (random(9) ? [meld] : cut(meld))), run()];
                    rack = [...rack.slice(random(2)), face()];
                    draft.advance(table, rack, draft.rows, []);
                },
            ])();

            const { rows, free, size, lines, scrolls } = layOut(draft.rows, width, height, 54);
            draft.settle(rows);
            const tiles = [...rows.flatMap((row) => row.tiles), ...draft.places.filter(Boolean)];
            const where = `game ${game}, step ${step}`;
            if (bag(tiles.map((t) => t.face)) !== bag([...table, rack])) return `${where}: tiles`;
            if (new Set(tiles.map((t) => t.id)).size < tiles.length) return `${where}: ids`;
            if (draft.places.length !== 40) return `${where}: places`;
            if (!scrolls && lines * size * 1.6 > height) return `${where}: too tall`;
            const spans = [{ spot: free, tiles: { length: FREE_WIDTH } }, ...rows].map(
                ({ spot, tiles }) => ({ ...spot, end: spot.x + tiles.length }));
            for (const a of spans) {
                if (a.x < 0 || a.end * size > width + 1 || a.line >= lines) return `${where}: out`;
                const meets = (b) => a !== b && a.line === b.line && a.x < b.end && b.x < a.end;
                if (spans.some(meets)) return `${where}: overlap`;
            }
        }
    }
}"""


@pytest.fixture
def page(visit):
    return visit("/rules")


def test_what_each_drop_makes(page):
    results = page.evaluate(DROP, [case[:4] for case in DROPS])
    assert [(*case[:4], result) for case, result in zip(DROPS, results, strict=True)] == DROPS


def test_no_tile_appears_vanishes_or_is_covered(page):
    assert page.evaluate(SHUFFLE_ABOUT, 7) is None
