"""The quick test that spares the solver a rack that cannot open."""

from dataclasses import replace
from random import Random

from tilerummy import CLASSIC, GREEK, solve
from tilerummy.bots.greedy import cannot_open
from tilerummy.rules import JOKER, Tiles

from .support import seat_view


def test_a_rack_that_plainly_cannot_open_has_no_play():
    random, verdicts = Random(0), set()
    for _ in range(2000):
        preset = random.choice((GREEK, CLASSIC))
        rules = replace(preset, tiles=160, opening_minimum=random.choice((0, 15, 30, 45, 60)))
        numbered = [tile for tile in rules.tile_set() if tile != JOKER]
        jokers = [JOKER] * random.choice((0, 0, 1, 2, 3, 4))
        rack = Tiles(random.sample(numbered, random.randint(1, 20)) + jokers)
        seen = seat_view(str(rack), rules=rules, opened=False)
        verdicts.add((rules.opening, cannot_open(seen)))
        assert not (cannot_open(seen) and solve(seen.position, rules)), (rules, rack)
    assert len(verdicts) == 4
