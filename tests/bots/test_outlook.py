"""The expert's quick count of a rack's chances, against the exact solver."""

from random import Random

import pytest

from tilerummy import GREEK, Position, solve
from tilerummy.bots.advice import advise_discard
from tilerummy.bots.figures import Situation
from tilerummy.bots.outlook import CHANCE_SCALE
from tilerummy.rules import JOKER, Table, Tiles, parse_tiles
from tilerummy.rules.tiles import NUMBERED

from .support import seat_view


def counted_outs(seen):
    """With the rack's first tile thrown, the unseen tiles that would let more of it be laid."""
    return Situation(seen).after_discards(seen.rack[:1])[0, 0] / CHANCE_SCALE * len(seen.unseen)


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


@pytest.mark.parametrize(
    ("rack", "situation", "tiles", "reason"),
    [
        ("R5 R6 Y6 K13", {}, "K13", "no-partners"),
        ("R5 R6 R6 Y5", {}, "R6", "duplicate"),
        ("R5 R6 K12 K13", {"discards": parse_tiles("K11 K11")}, "K12 K13", "partners-gone"),
        ("R1 R2 K11 K12", {"stack_sizes": (0,)}, "K12", "costly"),
        ("J J", {}, "J", "duplicate"),
        ("R5 R6 K11 K13", {}, "K11 K13", "fewest-chances"),
    ],
)
def test_advice_names_the_tile_and_a_true_reason(rack, situation, tiles, reason):
    seen = seat_view(rack, "Y1 K1 B1", phase="discard", **situation)
    advice = advise_discard(seen)
    assert advice.tile in parse_tiles(tiles)
    assert advice.reason == reason


def test_advice_needs_a_discard_to_be_due():
    with pytest.raises(ValueError, match="no discard due"):
        advise_discard(seat_view("R1 R2"))
