"""The expert's quick count of a rack's chances, against the exact solver."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from tilerummy import GREEK, Position, solve
from tilerummy.bots.expert.features import rows
from tilerummy.rules import JOKER, Table, Tiles, parse_tiles
from tilerummy.rules.shapes import MeldShapes
from tilerummy.rules.tiles import NUMBERED

from .support import discard_features, seat_view


def counted_outs(seen):
    """With the rack's first tile thrown, the unseen tiles that would let more of it be laid."""
    return discard_features(seen, seen.rack[:1])[0]["rack.progress_chance"] / 4 * len(seen.unseen)


def most_laid(table, rack):
    play = solve(Position(table, Tiles(rack)), GREEK, tidy=False)
    return len(play.tiles) if play else 0


@pytest.mark.parametrize("seed", range(40))
def test_with_an_empty_table_the_count_of_outs_is_exact(seed):
    chance = Random(seed)
    tiles = [tile for tile in NUMBERED * 2 if tile.number <= 9]
    rack = Tiles(chance.sample(tiles, chance.randint(3, 15)))
    seen, kept = seat_view(str(rack), phase="discard"), rack[1:]
    now = most_laid(Table(), kept)
    outs = sum(most_laid(Table(), (*kept, tile)) > now + 1 for tile in seen.unseen)
    assert counted_outs(seen) == pytest.approx(outs)


@pytest.mark.parametrize(
    ("table", "kept", "outs"),
    [
        ("R5 R6 R7", "R9", "R8"),
        ("K2 K3 K4 K5", "Y2", "R2 B2"),
        ("K2 K3 K4", "Y2", ""),
        ("R8 Y8 K8 B8", "B10", "B9"),
        ("R5 J R7", "K12 K13", "K11 R6"),
    ],
)
def test_outs_through_the_table(table, kept, outs):
    seen = seat_view(f"Y13 {kept}", table, phase="discard")
    wanted = {*parse_tiles(outs), JOKER} if outs else ()
    assert counted_outs(seen) == pytest.approx(sum(tile in wanted for tile in seen.unseen))


def test_a_search_is_not_disturbed_by_the_one_before_nor_by_other_threads():
    chance = Random(0)
    racks = [Tiles(chance.sample(GREEK.tile_set(), chance.randint(2, 15))) for _ in range(60)]
    views = [seat_view(str(rack), opened=len(rack) < 14, phase="discard") for rack in racks]

    def search(seen):
        return discard_features(seen, seen.rack)

    backwards = [search(seen) for seen in reversed(views)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(search, views)) == backwards[::-1]


def test_the_search_knows_melds_only_from_the_shapes_that_it_is_given(monkeypatch):
    seen = seat_view("Y5 R12 R13", phase="discard")
    assert counted_outs(seen) == pytest.approx(4)  # Two R11 and two jokers.
    monkeypatch.setattr(rows, "meld_shapes", lambda rules: MeldShapes([*range(1, 14), 1]))
    assert counted_outs(seen) == pytest.approx(6)


def test_a_search_that_runs_out_of_room_does_without_the_table():
    rack = "K9 B9 R6 Y7 R8 Y12 R10 K9 B7 B10 B12 Y11 Y9 B6 Y11"
    table = (
        "Y6 Y7 Y8 Y9 Y10 | Y6 Y7 Y8 | K6 K7 K8 K9 K10 | B6 B7 B8 B9 B10 B11 | R9 R10 R11 R12 | "
        "K10 K11 J | R11 Y11 B11 | R12 Y12 J"
    )
    crowded = seat_view(rack, table, replace(GREEK, tiles=160), phase="discard")
    bare = crowded._replace(table=Table(), discards=crowded.table.tiles)
    found, expected = (discard_features(seen, seen.rack) for seen in (crowded, bare))
    assert [row["rack.deadwood"] for row in found] == [row["rack.deadwood"] for row in expected]
