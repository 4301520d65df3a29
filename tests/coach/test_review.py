from random import Random

import pytest

from tests.support.games import random_rules, stacked_deal
from tilerummy.coach import review
from tilerummy.rules import GREEK, Discard, Draw, Lay, Round, Rules, Take, parse_rows, parse_tiles

from .rounds import ANN, DRAWS, bot_round, known_round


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


def test_drawing_first_a_turn_is_judged_with_the_tile_that_it_drew_or_took():
    rules, (y9, b13) = Rules(draw="first", take_discard=True), parse_tiles("Y9 B13")
    order = stacked_deal(ANN.replace("Y9", "B13"), "Y9", pool="Y1 Y2")
    out = Lay(parse_rows("R10-13 | K1-4 | B5-7 | Y7-9"))
    first = [(1, Draw(0)), (1, Discard(y9)), (0, Take())]
    start = Round.deal(rules, order, 2, starter=1)
    missed = review(start, [*first, (0, Discard(b13))])[1]
    assert (missed.took, missed.drawn, missed.discarded) == (True, y9, b13)
    assert (len(missed.position.rack), len(missed.fullest), missed.mark) == (15, 14, "missed-out")
    assert review(start, [*first, (0, out), (0, Discard(b13))])[1].mark is None
