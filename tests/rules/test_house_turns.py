"""Rounds under `draw=first` and `take_discard`, and matches by points or to a target."""

from dataclasses import replace

import pytest

from tests.support.games import stacked_deal
from tilerummy.rules import (
    CLASSIC,
    GREEK,
    Discard,
    Draw,
    IllegalMove,
    Lay,
    Match,
    Pass,
    Round,
    Rules,
    RulesError,
    Take,
    house_rules,
    parse_rows,
    parse_tiles,
    standings,
    view,
)
from tilerummy.rules.scoring import score_totals
from tilerummy.words import problem_message, words

FIRST, TAKING = Rules(draw="first"), Rules(take_discard=True)
BOTH = Rules(draw="first", take_discard=True)
R10, R12, K1, K5, B9 = parse_tiles("R10 R12 K1 K5 B9")
OPENING = Lay(parse_rows("R10 R11 R12"))


def dealt(rules, *racks, pool="K1 K1 B1 B1"):
    """A round with exactly these racks, and one stack."""
    state = Round.deal(rules, rules.tile_set(), len(racks))
    return state._replace(racks=tuple(map(parse_tiles, racks)), stacks=(parse_tiles(pool),))


def after(state, *actions):
    for action in actions:
        state = state.apply(state.turn, action)
    return state


def refusal(state, action):
    with pytest.raises(IllegalMove) as caught:
        state.apply(state.turn, action)
    [problem] = caught.value.problems
    english, greek = (problem_message(problem, state.rules, words(each)) for each in ("en", "el"))
    assert english != greek and "{" not in english + greek
    return problem.code


def test_drawing_first_a_turn_is_draw_play_discard():
    state = dealt(FIRST, "R10 R11 K5 B9", "Y1", pool="R12 K1")
    assert {refusal(state, OPENING), refusal(state, Pass())} == {"must-draw"}
    assert refusal(state, Discard(K5)) == "no-discard-due"
    state = after(state, Draw(0))
    assert (refusal(state, Draw(0)), refusal(state, Pass())) == ("already-drawn", "must-discard")
    assert (view(state, 0).can_draw, view(state, 0).discardable) == (False, state.racks[0])
    assert not view(state, 1).discardable
    held_back = after(state, Discard(K5))
    assert (held_back.turn, held_back.phase, held_back.drawn) == (1, "draw", None)
    state = after(state, OPENING)
    assert refusal(state, OPENING) == "must-discard"
    assert after(state, Discard(K5)).turn == 1


def test_drawing_first_without_discards_a_play_or_a_pass_ends_the_turn():
    state = after(dealt(replace(FIRST, discard=False), "R10-12 K5", "Y1"), Draw(0))
    assert refusal(state, Discard(K5)) == "no-discard-due"
    assert after(state, OPENING).turn == after(state, Pass()).turn == 1


@pytest.mark.parametrize(("rack", "last"), [("R10 R11", []), ("R10 R11 K5", [Discard(K5)])])
def test_laying_or_discarding_the_last_tile_goes_out(rack, last):
    state = after(dealt(FIRST, rack, "Y1", pool="R12 K1"), Draw(0), OPENING, *last)
    assert state.over and not state.racks[0]


@pytest.mark.parametrize(("discard", "end"), [(True, Discard(K1)), (False, Pass())])
def test_the_turn_of_the_last_draw_is_no_pass(discard, end):
    state = after(dealt(replace(FIRST, discard=discard), "K5", "Y1", pool="K1"), Draw(0), end)
    assert (state.phase, refusal(state, Discard(K5))) == ("play", "no-discard-due")
    assert not after(state, Pass()).over
    assert after(state, Pass(), Pass()).over


def test_with_the_pool_empty_no_discard_follows_a_play():
    state = after(dealt(FIRST, "K5", "R10-12 B9", pool="K1"), Draw(0), Discard(K1), OPENING)
    assert (state.turn, state.racks[1]) == (0, (B9,))


def test_everybody_sees_a_discard_go_to_the_rack_and_leave_it():
    state = after(dealt(TAKING, "R12 K5", "R10 R11 B9 Y1"), Draw(0), Discard(R12))
    assert view(state, None).takeable == R12
    state = after(state, Take())
    for seat in (0, 1, None):
        seen = view(state, seat)
        assert (seen.taken, seen.known, seen.discards) == (R12, ((), (R12,)), ())
        assert seen.known_elsewhere == (() if seat == 1 else (R12,))
    state = after(state, Discard(B9), Draw(0), Discard(K1))
    assert view(state, 0).known == ((), (R12,))
    state = after(state, OPENING)
    assert (view(state, 0).known, state.takeable) == (((), ()), K1)


def test_neither_a_taken_tile_nor_its_twin_goes_back_unless_there_is_no_other():
    state = after(dealt(TAKING, "R12 K5", "R12 B9"), Draw(0), Discard(R12), Take())
    assert (refusal(state, Discard(R12)), view(state, 1).discardable) == ("just-taken", (B9,))
    state = after(dealt(TAKING, "R12 K5", "R12"), Draw(0), Discard(R12), Take())
    assert after(state, Discard(R12)).turn == 0


def test_once_the_taken_tile_is_laid_its_twin_is_another_tile():
    state = after(dealt(BOTH, "R12 K5", "R10-12 B9"), Draw(0), Discard(R12), Take(), OPENING)
    assert view(state, 1).discardable == (B9, R12)


def test_only_the_previous_players_discard_is_taken_and_only_in_place_of_a_draw():
    assert refusal(dealt(TAKING, "K5", "B9"), Take()) == "nothing-to-take"
    for rules, pool in (GREEK, "K1 K1"), (TAKING, "K1"):
        state = after(dealt(rules, "K5", "B9", pool=pool), Draw(0), Discard(K5))
        assert (refusal(state, Take()), state.takeable) == ("nothing-to-take", None)
    rules = replace(TAKING, draw="if-no-play")
    state = after(dealt(rules, "K5", "R10-12 B9", "Y1"), Draw(0), Discard(K5), OPENING)
    assert refusal(state, Take()) == "nothing-to-take"
    state = after(dealt(BOTH, "K5", "B9"), Draw(0), Discard(K5), Draw(0))
    assert (refusal(state, Take()), state.takeable) == ("already-drawn", None)


@pytest.mark.parametrize("rules", [TAKING, BOTH])
def test_after_ten_takes_in_a_row_the_next_draw_is_from_a_stack(rules):
    state = after(dealt(rules, "K5", "B9"), Draw(0), Discard(K1))
    for _ in range(10):
        state = after(state, Take())
        state = after(state, state.timeout_action())
    assert (refusal(state, Take()), state.takeable) == ("too-many-takes", None)
    assert after(state, Draw(0), Discard(K1)).takeable == K1


def test_a_timeout_throws_the_highest_number_if_the_drawn_tile_cannot_go():
    state = after(dealt(BOTH, "R10 R11 K5 B9 J", "Y1 K5", pool="R12 K1"), Draw(0))
    assert state.timeout_action() == Discard(R12)
    assert after(state, OPENING).timeout_action() == Discard(B9)
    assert after(state, Discard(R12)).timeout_action() == Draw(0)
    assert after(state, Discard(R12), Take()).timeout_action() == Discard(K5)


def test_taking_the_discard_needs_discards():
    with pytest.raises(RulesError, match="take_discard needs discards"):
        house_rules("classic", {"take_discard": True})


def test_a_match_by_points_ignores_the_rounds_won():
    scores = [score_totals(totals, CLASSIC) for totals in ((0, 1), (0, 2), (50, 0))]
    assert standings(scores, 2, CLASSIC).leaders == (0,)
    assert standings(scores, 2, replace(CLASSIC, match_by_points=True)).leaders == (1,)


@pytest.mark.parametrize(
    ("preset", "target", "rounds", "played"),
    [
        (GREEK, 60, 9, 2),
        (GREEK, 61, 9, 3),
        (GREEK, 61, 2, 2),
        (GREEK, 0, 4, 4),
        (CLASSIC, 100, 9, 2),
    ],
)
def test_a_match_ends_at_its_target_or_its_last_round(preset, target, rounds, played):
    rules, order = replace(preset, target=target), stacked_deal("", "", "")
    match = Match.start(rules, order, 3, rounds)
    while not (match := match.ended(score_totals((0, 30, 20), rules))).over:
        match = match.next_round(order)
    assert (len(match.scores), match.standings.leaders) == (played, (0,))


def test_points_lost_do_not_reach_a_target():
    rules = replace(CLASSIC, target=50)
    scores = [score_totals(totals, rules) for totals in ((0, 30, 1), (1, 30, 0))]
    assert standings(scores, 3, rules).points == (30, -60, 30)
    assert not standings(scores, 3, rules).target_reached


@pytest.mark.parametrize("draw", ["always", "if-no-play", "first"])
def test_a_round_ends_even_if_every_discard_is_taken(draw):
    rules = replace(TAKING, draw=draw)
    state, actions = Round.deal(rules, rules.tile_set(), 4), 0
    while not state.over:
        state, actions = (
            after(state, Take() if state.takeable else state.timeout_action()),
            actions + 1,
        )
    # Each of the 50 draws but the last is followed by ten takes, and each of those by a discard.
    assert actions == 2 * (50 + 49 * 10) + 4
