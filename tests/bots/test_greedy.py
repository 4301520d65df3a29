"""What `normal` needs in order to take a turn."""

from dataclasses import replace
from random import Random

from tests.solver.test_start import python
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


def test_normal_needs_no_kernel_until_it_may_open_and_then_only_the_solvers():
    code = """
import sys
from tilerummy.bots import make_bot
from tilerummy.rules import GREEK, Round, parse_tiles, shuffled, view

dealt = view(Round.deal(GREEK, shuffled(GREEK, 0), seats=2), 0)
for rack in ("R1-3 K9 B13", "R11-13 K9"):
    for phase in ("play", "discard"):
        make_bot("normal").act(dealt._replace(rack=parse_tiles(rack), phase=phase))
    print("numba" in sys.modules, "tilerummy.bots.expert" in sys.modules)
"""
    assert python(code).stdout == "False False\nTrue False\n"
