"""What `solve` offers beyond the best count."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from benchmarks.solver.worst import random_question
from tests.support.cases import cases
from tilerummy import CLASSIC, GREEK, NotationError, Position, check, solve
from tilerummy.rules import RulesError, Table, parse_tiles
from tilerummy.solver import search


@pytest.mark.parametrize("rules", [GREEK, CLASSIC])
def test_a_tidy_play_moves_nothing_that_it_need_not(rules):
    play = solve(Position.parse("R6 R7 R8 | B5 J K5", "R9 Y2"), rules)
    assert (str(play.table), str(play.tiles), play.points) == ("R6 R7 R8 R9 | B5 J K5", "R9", 9)


def test_a_tidy_play_leaves_a_joker_where_it_lies():
    play = solve(Position.parse("R5 R6 J | Y7 K7 B7", "R7"), CLASSIC)
    assert str(play.table) == "R5 R6 J | R7 Y7 K7 B7"


def test_keep_three_changes_the_best_play():
    position = Position.parse("K2 K3 K4", "K5 Y2 B2")
    assert str(solve(position, CLASSIC).tiles) == "Y2 K5 B2"
    assert str(solve(position, GREEK).tiles) == "K5"


def test_a_meld_with_one_numbered_tile_may_change_its_kind():
    position = Position.parse("J J R6", "R7 R9")
    (meld,) = solve(position, GREEK).table
    assert (position.table[0].kind, meld.kind, len(meld)) == ("group", "run", 5)


def test_the_objectives_differ():
    position = Position.parse("", "R1 R2 K1 K2 K4 B12 B13 J")
    assert str(solve(position, objective="tiles").tiles) == "K1 K2 K4 J"
    assert str(solve(position, objective="points").tiles) == "B12 B13 J"
    with pytest.raises(RulesError, match="speed"):
        solve(position, objective="speed")


@pytest.mark.parametrize(
    ("table", "rack", "laid"),
    [
        ("R1 R2 R3", "R4 J K9", "R4"),
        ("R1 R2 R3", "R4 J", "R4 J"),
        ("R1 R2 R3", "J K9", ""),
        ("R1 J R3", "R2 K9 K10 J Y1", "R2 K9 K10"),  # The table's joker is not the player's own.
    ],
)
def test_kept_jokers_are_laid_only_to_go_out(table, rack, laid):
    play = solve(Position.parse(table, rack), keep_jokers=True)
    assert (str(play.tiles) if play else "") == laid


def test_required_tiles_are_laid_or_there_is_no_play():
    position = Position.parse("", "R1 R2 K1 K2 K4 Y9 J")
    assert str(solve(position, including=parse_tiles("R1")).tiles) == "R1 R2 J"
    assert solve(position, including=parse_tiles("Y9")) is None
    assert solve(position, including=parse_tiles("R1 R1")) is None


@pytest.mark.parametrize("opened", [True, False])
def test_a_position_from_no_tile_set_is_refused(opened):
    with pytest.raises(NotationError, match="R5 appears 9 times"):
        solve(Position(Table(), parse_tiles("R5 " * 9), opened))


@pytest.mark.parametrize("tiles", [106, 160])
@pytest.mark.parametrize("preset", [GREEK, CLASSIC])
def test_huge_positions_stay_exact_when_tidying_runs_out_of_work(preset, tiles, monkeypatch):
    monkeypatch.setitem(search.TIDY_WORK, tiles, 6000)
    rng = Random(tiles)
    for opened in [True, False] * 25:
        position, rules, *_ = random_question(replace(preset, tiles=tiles), rng, opened, True)
        plays = [solve(position, rules, "points", tidy) for tidy in (False, True)]
        assert len({play and play.points for play in plays}) == 1
        assert not any(check(position, play.table, rules) for play in plays if play)


def test_threads_do_not_disturb_each_other():
    positions = [Position.parse(c["table"], c["rack"], c["opened"]) for c in cases("solve")]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, positions)) == list(map(solve, positions))


def test_arguments_of_the_wrong_type_are_named():
    position = Position.parse("K2-5", "K6")
    with pytest.raises(TypeError, match="including"):
        solve(position, including="K6")
    with pytest.raises(TypeError, match="rules"):
        solve(position, "classic")
    with pytest.raises(TypeError, match="position"):
        solve("K2-5")
