from random import Random

import pytest

from tests.support.games import random_rules
from tilerummy.coach import review
from tilerummy.rules import GREEK, Round

from .rounds import DRAWS, bot_round, known_round


def test_each_kind_of_mark():
    order, moves = known_round()
    turns = review(Round.deal(GREEK, order, 2), moves)
    assert [(turn.seat, len(turn.laid), len(turn.fullest), turn.mark) for turn in turns] == [
        (0, 0, 14, "missed-out"),
        (1, 0, 4, "missed-opening"),
        (0, 4, 14, "missed-out"),
        (1, 3, 4, "fewer-tiles"),
        (0, 10, 10, None),
    ]
    assert [str(turn.drawn) for turn in turns] == [*DRAWS, "None"]
    assert [turn.discarded for turn in turns] == [turn.drawn for turn in turns]


def test_a_turn_that_a_resignation_cut_short_is_kept():
    order, moves = known_round()
    *_, last = review(Round.deal(GREEK, order, 2), moves[:5])
    assert (str(last.laid), last.drawn) == ("R10 R11 R12 R13", None)


@pytest.mark.parametrize("seed", range(12))
def test_turns_account_for_every_tile_and_a_greedy_player_gets_no_mark(seed):
    rules = random_rules(Random(seed))
    order, moves = bot_round(rules, seed, seats=3)
    start = Round.deal(rules, order, 3)
    turns = review(start, moves)
    assert [turn.before for turn in turns] == [start, *(turn.after for turn in turns[:-1])]
    assert turns[-1].after.over
    for turn in turns:
        held = [*turn.before.racks[turn.seat], *filter(None, [turn.drawn])]
        kept = [*turn.after.racks[turn.seat], *turn.laid, *filter(None, [turn.discarded])]
        assert sorted(held) == sorted(kept)
        assert turn.mark is None
