from random import Random

import pytest

from tilerummy.coach.puzzles import counted, pick_near
from tilerummy.coach.puzzles.packing import COLOURINGS, packed
from tilerummy.coach.puzzles.which_tile import Opponent, key_of, seen
from tilerummy.coach.puzzles.which_tile_bank import CANDIDATES, unpack
from tilerummy.rules import GREEK, InputError, Position, Tiles, check, parse_tiles
from tilerummy.solver import solve


def puzzle_of(table, rack, discards="", opponents=((6, True),)):
    seats = [Opponent(*each) for each in opponents]
    return counted(seen(Position.parse(table, rack), parse_tiles(discards), seats))


def goes_out(view, rack):
    """By the referee's word."""
    position = Position(view.table, rack, view.position.opened)
    play = solve(position, GREEK, including=rack)
    return play is not None and check(position, play.table, GREEK) == []


@pytest.mark.parametrize(
    ("table", "rack", "discards", "answers", "outs"),
    [
        ("Y10 Y11 Y12", "R5 R6 K8 K9", "R4 R7 R4", "R5 R6", "K7 K7 K10 K10 J J"),
        ("Y10 Y11 Y12", "R5 R6 K8 K9", "K7 K10 J", "K8 K9", "R4 R4 R7 R7 J"),
        ("K2 K3 K4 K5", "Y2 B2 K6 B7", "", "B7", ""),
    ],
)
def test_no_release_may_change_what_a_link_means(table, rack, discards, answers, outs):
    puzzle = puzzle_of(table, rack, discards)
    best = puzzle.throws[0]
    assert (str(puzzle.answers), str(best.outs), best.ready) == (answers, outs, not outs)


def test_a_position_with_no_better_throw_or_no_round_is_no_puzzle():
    assert puzzle_of("", "R1 Y5 K9 B13") is None
    with pytest.raises(InputError, match="R5 appears 3 times"):
        puzzle_of("", "R5 R6", "R5 R5")
    with pytest.raises(InputError, match="2 to 15 tiles"):
        puzzle_of("", "R5")
    with pytest.raises(InputError, match="2 to 4 players"):
        puzzle_of("", "R5 R6", opponents=[])


def test_the_packed_puzzles_have_clear_answers_that_trying_every_draw_confirms():
    lines = packed("which_tile")
    assert len({key_of(unpack(line)) for line in lines}) == len(lines)
    for line in Random(1).sample(lines, 12):
        puzzle = counted(unpack(line))
        view, (best, *_), worse = puzzle.view, puzzle.throws, puzzle.throws[len(puzzle.answers)]
        assert len(puzzle.answers) <= 2 and len(puzzle.throws) >= 4
        assert best.ready or len(best.outs) >= len(worse.outs) + 2
        assert counted(unpack(line.translate(COLOURINGS[9]))).throws[0].worth == best.worth
        for throw in (best, worse):
            kept = view.rack.without([throw.tile])
            assert goes_out(view, kept) == throw.ready
            for draw in () if throw.ready else set(view.unseen):
                racks = (Tiles((*kept.without([spare]), draw)) for spare in set(kept))
                assert any(goes_out(view, rack) for rack in racks) == (draw in throw.outs)


def test_a_pick_is_near_the_difficulty_and_returns_only_in_other_colours():
    assert all(abs(pick_near(wanted, 1).difficulty - wanted) < 200 for wanted in (700, 1000, 1300))
    tried = {key_of(unpack(line)) for line in packed("which_tile")}
    assert len(tried) > CANDIDATES and pick_near(700, 1, tried).key not in tried
