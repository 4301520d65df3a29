from dataclasses import replace

import pytest

from tests.support.games import stacked_deal
from tilerummy import solve
from tilerummy.coach.hints import hint_answer
from tilerummy.coach.judge import decide
from tilerummy.rules import (
    CLASSIC,
    GREEK,
    Discard,
    Draw,
    Lay,
    Round,
    Rules,
    check,
    parse_tiles,
    view,
)
from tilerummy.words import words

from .rounds import ANN, BOB, bot_round

ENGLISH = words("en")
TAKING, FIRST = Rules(take_discard=True), Rules(take_discard=True, draw="first")
NO_OPENING = "R1 R2 R3 K5 K6 B9 B10 Y12 Y13 R7 R8 Y4 B4 K9"


def dealt(rack, pool="", rules=GREEK):
    return Round.deal(rules, stacked_deal(rack, "", pool=pool), 2)


def test_each_level_tells_no_more_than_its_share():
    seen = view(dealt(BOB), 0)
    first, second, third = (hint_answer(seen, level, ENGLISH) for level in (1, 2, 3))
    assert (first.message, first.tiles, first.steps) == ("You can open.", (), ())
    assert second.message == "You can lay the 4 tiles that glow."
    assert (second.tiles, second.steps) == (["K10", "K11", "K12", "K13"], ())
    assert [step["table"] for step in third.steps] == [[second.tiles]]


def test_going_out_is_named():
    assert "go out" in hint_answer(view(dealt(ANN), 0), 2, ENGLISH).message


def test_with_no_play_the_hint_says_what_to_do():
    state = dealt(NO_OPENING)
    assert hint_answer(view(state, 0), 3, ENGLISH).message == "You cannot open yet. Draw a tile."
    exhausted = state._replace(stacks=())
    assert hint_answer(view(exhausted, 0), 1, ENGLISH).message == "You cannot open yet. Pass."


def test_a_discard_comes_with_its_reason():
    state = dealt("R10 R11 K10 K11 B10 B11 Y10 Y12 R12 K12 B9 R9 K9 Y9", pool="B1")
    hint = hint_answer(view(state.apply(0, Draw(0)), 0), 1, ENGLISH)
    assert hint.tiles == ["B1"]
    assert hint.message == "Throw the blue 1. No tile on your rack goes with it."


def test_a_joker_may_be_the_tile_to_throw():
    state = dealt(NO_OPENING, pool="J")._replace(racks=(parse_tiles("J"), parse_tiles("R1")))
    hint = hint_answer(view(state.apply(0, Draw(0)), 0), 1, ENGLISH)
    assert hint.tiles == ["J"]
    assert hint.message.startswith("Throw the joker. A joker would cost you")


@pytest.mark.parametrize("rules", [GREEK, CLASSIC, TAKING, FIRST, replace(FIRST, discard=False)])
@pytest.mark.parametrize("seed", range(3))
def test_every_hint_of_a_round_can_be_followed(rules, seed):
    order, moves = bot_round(rules, seed)
    state = Round.deal(rules, order, 2)
    for seat, action in moves:
        seen = view(state, seat)
        hint = hint_answer(seen, 3, words("el"))
        assert (hint.kind == "play") == isinstance(action, Lay)
        assert (hint.kind == "discard") == isinstance(action, Discard)
        assert hint.kind != "take" or seen.takeable
        assert set(hint.tiles) <= set(map(str, seen.rack))
        assert "{" not in hint.message + hint.holding and "  " not in hint.message
        if hint.kind == "play":
            after = " | ".join(map(" ".join, hint.steps[-1]["table"]))
            assert check(seen.position, after, rules) == []
        state = state.apply(seat, action)


@pytest.mark.parametrize(
    ("rules", "tile", "kind", "message"),
    [
        (FIRST, "B11", "take", "Take the blue 11 from the discards. You can use it in a play."),
        (FIRST, "Y12", "no-play", "Draw a tile. Any stack is as good."),
        (TAKING, "B11", "take", "You cannot open yet. Take the blue 11 from the discards. You can"),
        (TAKING, "Y12", "no-play", "You cannot open yet. Draw a tile."),
    ],
)
def test_a_hint_says_whether_to_take_the_discard(rules, tile, kind, message):
    state = dealt(NO_OPENING, tile, rules)._replace(turn=1).apply(1, Draw(0))
    hint = hint_answer(view(state.apply(1, Discard(state.drawn)), 0), 1, ENGLISH)
    assert hint.kind == kind and hint.message.startswith(message)


def test_drawing_first_the_hints_know_that_a_discard_follows():
    out = view(dealt(ANN, "B13", FIRST).apply(0, Draw(0)), 0)
    assert hint_answer(out, 2, ENGLISH).message.startswith("You can lay all but one tile, throw")
    stuck = view(dealt(NO_OPENING, "Y12", FIRST).apply(0, Draw(0)), 0)
    assert hint_answer(stuck, 1, ENGLISH).message.startswith("You cannot open yet. Throw the")


@pytest.mark.parametrize("rules", [GREEK, CLASSIC])
def test_a_hint_warns_of_every_fullest_play_that_the_review_would_mark(rules):
    warnings = []
    for seed in range(1 + 2 * rules.discard):
        order, moves = bot_round(rules, seed)
        state = Round.deal(rules, order, 2)
        for seat, action in moves:
            seen, state = view(state, seat), state.apply(seat, action)
            if not isinstance(action, Lay):
                continue
            first, second = (hint_answer(seen, level, ENGLISH) for level in (1, 2))
            decision = decide(seen, "play", Lay(solve(seen.position, rules).table))
            assert second.holding or not decision.marked
            assert bool(first.holding) == bool(second.holding)
            assert not any(map(str.isdigit, first.holding))
            assert not (second.holding and state.over)
            warnings += [second.holding] * bool(second.holding)
    assert warnings and all(w.startswith("The coach would") and w.count(".") == 2 for w in warnings)
