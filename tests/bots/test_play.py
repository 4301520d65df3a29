import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilerummy import solve
from tilerummy.arena import Tournament
from tilerummy.bots import BUILT_IN, LEVELS, make_bot
from tilerummy.rules import (
    CLASSIC,
    GREEK,
    Draw,
    Lay,
    Round,
    Rules,
    Tiles,
    parse_tiles,
    shuffled,
    view,
)
from tilerummy.rules.options import CHOICES
from tilerummy.rules.referee import difference

from .support import seat_view

any_rules = st.builds(Rules, **{name: st.sampled_from(c) for name, c in CHOICES.items()})


def laid_by(name, seen, seed=0):
    action = make_bot(name, seed).act(seen)
    return Tiles(sorted(difference(seen.table, action.table)[0] if type(action) is Lay else ()))


def thrown_by(name, rack, **situation):
    return str(make_bot(name).act(seat_view(rack, phase="discard", **situation)).tile)


@settings(max_examples=60)
@given(any_rules, st.lists(st.sampled_from(list(BUILT_IN)), min_size=2, max_size=6), st.integers())
def test_bots_finish_a_round_legally_under_any_options_and_need_no_memory(rules, names, seed):
    bots = [make_bot(name, seed) for name in names[: rules.max_seats]]
    state = Round.deal(rules, shuffled(rules, seed), len(bots))
    while not state.over:
        seen = view(state, state.turn)
        action = bots[state.turn].act(seen)
        assert make_bot(names[state.turn], seed).act(seen) == action
        state = state.apply(state.turn, action)
    assert not all(state.racks) or not any(state.stacks)


@pytest.mark.parametrize("rules", [GREEK, CLASSIC])
def test_the_expert_beats_the_baseline(rules):
    assert Tournament(("expert", "baseline"), rules, 40, seed=11).run().players[0].win_rate > 0.7


def test_the_baseline_lays_the_most_tiles_and_then_the_most_points():
    assert str(laid_by("baseline", seat_view("R1 R2 R3 K13 Y13 J"))) == "R1 R2 R3 Y13 K13 J"
    assert str(laid_by("baseline", seat_view("R7 R8 R9 Y7 K7"))) == "R7 R8 R9"
    assert str(laid_by("baseline", seat_view("R5 R6 R7 Y7 K7"))) == "R7 Y7 K7"
    assert str(laid_by("baseline", seat_view("R1 R2 R3 R4 Y4 K4"))) == "R1 R2 R3 R4 Y4 K4"


@pytest.mark.parametrize(
    ("rack", "opened", "thrown"),
    [
        ("R1 R3 Y8 K13 B13", True, "Y8"),
        ("R1 R4 Y8 K13 B13", True, "Y8"),
        ("R1 R4 Y8 K13 B13", False, "R1"),
        ("K9 K9 R1 R2", False, "K9"),
        ("J R5 R6", True, "R6"),
        ("J J", True, "J"),
    ],
)
def test_the_baseline_throws_the_tile_with_the_fewest_partners(rack, opened, thrown):
    assert thrown_by("baseline", rack, opened=opened) == thrown


@pytest.mark.parametrize("name", ["hoarder", "cunning"])
def test_jokers_are_kept_until_the_end(name):
    assert str(laid_by(name, seat_view("R1 R2 R3 J K9", rack_sizes=(5, 1)))) == "R1 R2 R3"
    assert str(laid_by(name, seat_view("R1 R2 R3 J"))) == "R1 R2 R3 J"
    assert str(laid_by(name, seat_view("R1 R2 R3 J K9", stack_sizes=(0,)))) == "R1 R2 R3 J"


@pytest.mark.parametrize("name", ["expert", "cunning", "miser"])
def test_those_who_hold_back_still_go_out_and_shed_points_at_the_end(name):
    seen = seat_view("R1 R2 R3 K9 K10 K11 Y5 B13", "Y10 Y11 Y12", CLASSIC)
    assert make_bot(name).act(seen) == Draw(0)
    assert len(laid_by(name, seen._replace(stack_sizes=(0,)))) == 6
    assert len(laid_by(name, seen._replace(rack=Tiles(seen.rack[:6])))) == 6


@pytest.mark.parametrize("level", LEVELS)
def test_levels_leave_alone_the_melds_that_they_need_not_touch(level):
    seen = seat_view("R9", "R6 R7 R8 | K5 B5 J | Y1 Y2 Y3 | K1 K2 K3 | B1 B2 B3", CLASSIC)
    seen = seen._replace(stack_sizes=(0,))
    assert set(seen.table[1:]) < set(make_bot(level).act(seen).table)


def test_the_expert_gives_up_a_pair_whose_third_tiles_are_all_gone():
    rack, table = "R5 R6 K9 K10", "Y1 K1 B1"
    assert thrown_by("expert", rack, table=table, discards=parse_tiles("R4 R4 R7 R7"))[0] == "R"
    assert thrown_by("expert", rack, table=table, discards=parse_tiles("K8 K8 K11 K11"))[0] == "K"


def test_the_expert_keeps_its_jokers_also_when_its_search_is_at_its_largest():
    rules = replace(GREEK, tiles=160)
    rack = "J J J R5 R6 R7 Y5 Y6 Y7 K5 K6 K7 B5 B6 B7"
    table = "R4 R5 R6 R7 R8 | Y4 Y5 Y6 Y7 Y8 | K4 K5 K6 K7 K8 | B4 B5 J B7 B8 | R6 Y6 K6 B6"
    assert solve(seat_view(rack, table, rules).position, rules)
    assert thrown_by("expert", rack, table=table, rules=rules) != "J"


def test_the_expert_throws_a_joker_only_once_it_can_never_be_laid():
    dear = replace(GREEK, joker_penalty=84)
    assert thrown_by("expert", "R5 Y4 Y7 K1 B4 R3 Y3 J", rules=dear) != "J"
    rack = "R1 R5 R9 Y2 Y6 Y10 K3 K7 K11 B4 B8 B12 R1 Y2 J"
    assert thrown_by("expert", rack, opened=False, stack_sizes=(0,)) == "J"
    assert thrown_by("expert", rack, table="K1 K2 K3", stack_sizes=(0,)) == "B12"


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="beginner, easy, normal, hard, cunning, expert"):
        make_bot("master")


def test_the_package_and_the_easy_bot_load_no_numba():
    code = "import sys, tilerummy.bots.advice as a, tilerummy.bots as b; b.make_bot('easy');"
    subprocess.run([sys.executable, "-c", code + "sys.exit('numba' in sys.modules)"], check=True)
