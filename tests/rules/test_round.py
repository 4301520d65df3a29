import pickle
from dataclasses import replace
from itertools import chain, islice
from random import Random

import pytest

from tests.support.games import random_action, random_rules, stacked_deal
from tilerummy.rules import (
    CLASSIC,
    GREEK,
    Discard,
    Draw,
    IllegalMove,
    Lay,
    Pass,
    Round,
    RulesError,
    Tiles,
    parse_rows,
    parse_tiles,
    shuffled,
    view,
)

OPENING = Lay(parse_rows("R10 R11 R12"))
[K1] = parse_tiles("K1")


def dealt(rules=GREEK, rack="R10-12"):
    return Round.deal(rules, stacked_deal(rack, "", pool="K1"), seats=2)


def refusal(state, seat, action):
    with pytest.raises(IllegalMove) as caught:
        state.apply(seat, action)
    return [problem.code for problem in caught.value.problems]


def test_the_deal():
    state = Round.deal(GREEK, shuffled(GREEK, 1), seats=3, starter=2)
    assert view(state, 0).rack_sizes == (14, 14, 14)
    assert view(state, 0).stack_sizes == (7,) * 9 + (1,)
    assert state.turn == 2
    with pytest.raises(RulesError, match="2 to 4 players, not 5"):
        Round.deal(GREEK, shuffled(GREEK), seats=5)
    with pytest.raises(ValueError, match="each of the set's 106 tiles"):
        Round.deal(GREEK, shuffled(GREEK)[1:], seats=2)


def test_only_a_seed_repeats_a_shuffle():
    assert shuffled(GREEK, 7) == shuffled(GREEK, 7)
    assert shuffled(GREEK) != shuffled(GREEK)


def test_a_greek_turn_is_play_draw_discard():
    state = dealt()
    assert refusal(state, 1, Draw(0)) == ["not-your-turn"]
    assert refusal(state, 0, Discard(state.racks[0][0])) == ["no-discard-due"]
    assert refusal(state, 0, Pass()) == ["must-draw"]
    state = state.apply(0, OPENING)
    assert refusal(state, 0, OPENING) == ["must-draw"]
    assert refusal(state, 0, Draw(-1)) == refusal(state, 0, Draw(99)) == ["empty-stack"]
    state = state.apply(0, Draw(0))
    assert (view(state, 0).drawn, view(state, 1).drawn, view(state, None).drawn) == (K1, None, None)
    assert refusal(state, 0, Draw(0)) == refusal(state, 0, OPENING) == ["must-discard"]
    stranger = GREEK.tile_set().without(state.racks[0] * 2)[0]
    assert refusal(state, 0, Discard(stranger)) == ["not-your-tile"]
    state = state.apply(0, Discard(K1))
    assert (state.turn, state.discards, len(state.racks[0])) == (1, (K1,), 11)
    assert state.opened == (True, False)


def test_a_classic_turn_is_play_or_draw():
    played, drew = dealt(CLASSIC).apply(0, OPENING), dealt(CLASSIC).apply(0, Draw(0))
    assert (played.turn, len(played.racks[0])) == (1, 11)
    assert (drew.turn, len(drew.racks[0])) == (1, 15)


def test_going_out_ends_the_round_with_no_discard():
    state = dealt(rack="R1-11 K5 B5 Y5").apply(0, Lay(parse_rows("R1-11 | K5 B5 Y5")))
    assert state.over and state.discards == ()
    assert refusal(state, 1, Draw(0)) == ["round-over"]


def test_the_last_draw_still_discards_and_then_everyone_must_pass_in_a_row():
    state = dealt()._replace(stacks=((), (K1,)), turn=1).apply(1, Draw(1))
    state = state.apply(1, Discard(K1)).apply(0, Pass())
    assert state.apply(1, Pass()).over
    state = state._replace(turn=0).apply(0, OPENING).apply(1, Pass())
    assert not state.over and state.apply(0, Pass()).over


def test_a_turn_that_times_out_throws_the_tile_it_draws():
    state = before = dealt()
    while state.turn == 0:
        state = state.apply(0, state.timeout_action())
    assert (sorted(state.racks[0]), state.discards) == (sorted(before.racks[0]), (K1,))
    assert before._replace(stacks=((),)).timeout_action() == Pass()


def reshuffled(state, seat, rng):
    """The same round with everything that `seat` cannot see dealt afresh."""
    others = [rack for other, rack in enumerate(state.racks) if other != seat]
    hidden = list(chain(*others, *state.stacks))
    tiles = iter(rng.sample(hidden, len(hidden)))
    racks = tuple(
        rack if other == seat else Tiles(islice(tiles, len(rack)))
        for other, rack in enumerate(state.racks)
    )
    drawn = state.drawn if state.turn == seat else state.drawn and racks[state.turn][-1]
    stacks = tuple(tuple(islice(tiles, len(stack))) for stack in state.stacks)
    return state._replace(racks=racks, stacks=stacks, drawn=drawn)


@pytest.mark.parametrize("seed", range(30))
def test_random_games_end_keep_their_tiles_and_leak_nothing(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    if seed % 2:
        rules = replace(rules, opening_minimum=9)
    seats = rng.randint(2, rules.max_seats)
    state = Round.deal(rules, shuffled(rules, seed), seats)
    for _ in range(2000):
        state = state.apply(state.turn, random_action(view(state, state.turn), rng))
        everything = chain(*state.racks, *state.stacks, *state.table, state.discards)
        assert Tiles(sorted(everything)) == rules.tile_set()
        assert not any(map(Tiles.without, state.known, state.racks))
        seat = rng.choice([None, *range(seats)])
        assert view(reshuffled(state, seat, rng), seat) == view(state, seat)
        if state.over:
            break
    assert state.over
    assert pickle.loads(pickle.dumps(state)) == state
    assert list(view(state, 0).unseen) == sorted(chain(*state.racks[1:], *state.stacks))
