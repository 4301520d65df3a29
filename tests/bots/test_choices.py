"""The expert as a judge of positions and choices."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.games import random_rules
from tilerummy.bots import make_bot
from tilerummy.bots.expert.choices import choices, judge
from tilerummy.coach import win_chance
from tilerummy.rules import (
    CLASSIC,
    GREEK,
    Discard,
    Draw,
    Lay,
    Pass,
    Round,
    Take,
    parse_tiles,
    score_round,
    shuffled,
    view,
)

from .support import seat_view
from .test_house_rules import LOOSE, offered


@pytest.mark.parametrize("seed", range(10))
def test_every_choice_is_legal_and_is_judged_as_it_was_listed(seed):
    random = Random(seed)
    rules = random_rules(random)
    state = Round.deal(rules, shuffled(rules, seed), random.randint(2, rules.max_seats))
    while not state.over:
        seen = view(state, state.turn)
        action = make_bot("baseline").act(seen)
        if random.random() < 0.15:
            listed = choices(seen)
            for choice in listed[:2] + listed[-1:]:
                state.apply(state.turn, choice.action)
                assert judge(seen, choice.action).chance == pytest.approx(choice.chance, abs=1e-4)
            if seen.phase != "draw" or rules.draw != "first":
                assert win_chance(seen) == listed[0].chance
            assert 0 <= judge(seen, action).chance <= 1
            assert 0 <= win_chance(view(state, state.turn - 1 if state.turn else 1)) <= 1
        state = state.apply(state.turn, action)
    winners = score_round(state.racks, rules).winners
    if len(state.racks) == 2 or not all(state.racks):
        for seat in range(len(state.racks)):
            assert win_chance(view(state, seat)) == (seat in winners) / len(winners)


@pytest.mark.parametrize("rules", [GREEK, CLASSIC])
def test_going_out_is_a_sure_win(rules):
    first, *others = choices(seat_view("R1 R2 R3 R4", rules=rules))
    assert (type(first.action), first.chance, len(first.laid)) == (Lay, 1, 4)
    assert any(choice.action == Draw(0) and choice.chance < 1 for choice in others)


@pytest.mark.parametrize("rules", [GREEK, replace(CLASSIC, draw="first")])
def test_a_draw_that_must_come_first_does_not_hide_the_way_out(rules):
    seen = seat_view("R1 R2 R3 R4", rules=replace(rules, draw="first"), phase="draw")
    # With no discard, the tile that is drawn may be stuck.
    assert (win_chance(seen) == 1) == rules.discard


def test_breaking_up_a_meld_gives_away_some_of_the_chance():
    seen = seat_view("R5 R6 R7 K9 K10 Y1", "B1 B2 B3", phase="discard")
    assert judge(seen, Discard(*parse_tiles("R6"))).chance < win_chance(seen) - 0.03


@pytest.mark.parametrize("draw", ["always", "first"])
def test_a_joker_is_worth_taking_and_a_loose_tile_is_not(draw):
    assert choices(offered("J", LOOSE, draw))[0].action == Take()
    assert choices(offered("K13", LOOSE, draw))[0].action == Draw(0)


def test_the_last_pass_is_judged_by_the_totals():
    racks = parse_tiles("R1"), parse_tiles("K13")
    gone = GREEK.tile_set().without(racks[0] + racks[1])
    state = Round(GREEK, racks, ((),), (True, True), 0, discards=gone, passes=1)
    assert judge(view(state, 0), Pass())[2:4] == (1, 12)
    assert judge(view(state._replace(turn=1), 1), Pass())[2:4] == (0, -12)


def test_only_a_seat_has_a_chance_and_only_on_its_turn_a_choice():
    state = Round.deal(GREEK, shuffled(GREEK, 0), 2)
    with pytest.raises(ValueError, match="spectator"):
        win_chance(view(state, None))
    with pytest.raises(ValueError, match="not to act"):
        choices(view(state, 1))
