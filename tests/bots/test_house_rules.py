"""The bots make use of each house rule."""

import pytest

from tilerummy.bots import BUILT_IN, LEVELS, Player, make_bot
from tilerummy.rules import JOKER, Discard, Draw, Lay, Pass, Rules, Take, check, parse_tiles

from .support import discard_features, seat_view
from .test_play import laid_by

FIRST = Rules(draw="first")
LOOSE = "R5 R6 K1 B9 Y12 K13"


def offered(tile, rack, draw, table="Y1 Y2 Y3"):
    [tile] = parse_tiles(tile)
    rules, phase = Rules(take_discard=True, draw=draw), "draw" if draw == "first" else "play"
    return seat_view(rack, table, rules, phase=phase, takeable=tile, discards=(tile,))


@pytest.mark.parametrize("draw", ["always", "if-no-play", "first"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bot_takes_a_discard_that_it_can_use_and_no_other(name, draw):
    for tile, action in ("R7", Take()), ("J", Take()), ("B4", Draw(0)), ("K1", Draw(0)):
        assert make_bot(name).act(offered(tile, LOOSE, draw)) == action, tile


@pytest.mark.parametrize("name", ["easy", "baseline"])
def test_a_tile_is_not_taken_for_a_meld_that_the_discard_would_break_up(name):
    assert make_bot(name).act(offered("R7", "R5 R6", "always")) == Draw(0)
    assert make_bot(name).act(offered("R7", "R5 R6", "first")) == Take()


@pytest.mark.parametrize("stack", [0, 49])
@pytest.mark.parametrize("name", BUILT_IN)
def test_no_bot_throws_back_what_it_took(name, stack):
    [taken] = parse_tiles("B13")
    seen = seat_view("R1 R2 B13", rules=Rules(take_discard=True), phase="discard", taken=taken)
    assert make_bot(name).act(seen._replace(stack_sizes=(stack,))).tile != taken


@pytest.mark.parametrize("name", BUILT_IN)
def test_drawing_first_a_bot_spends_its_joker_to_go_out_by_a_discard(name):
    seen = seat_view("R5 R6 K13 J", rules=FIRST, drawn=JOKER)
    assert str(laid_by(name, seen)) == "R5 R6 J"


def test_a_player_that_knows_neither_option_plays_under_both():
    class Idle(Player):
        def play(self, view):
            return None

        def discard(self, view):
            assert view.phase == "discard"
            return view.rack[0]

    assert Idle().act(offered("R7", LOOSE, "first")) == Draw(0)
    drawn = seat_view("J K1", rules=FIRST, drawn=JOKER)
    assert Idle().act(drawn) == Discard(JOKER)
    assert Idle().act(drawn._replace(rules=Rules(draw="first", discard=False))) == Pass()


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_lays_a_1_after_the_13(level):
    seen = seat_view("R1", "R11 R12 R13", Rules(one_after_13=True), stack_sizes=(0,))
    assert str(laid_by(level, seen)) == "R1"


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_opens_without_its_joker_where_it_must(level):
    rules = Rules(opening_jokers=False)
    seen = seat_view("R10 R11 R12 J K1", rules=rules, opened=False, stack_sizes=(0,))
    action = make_bot(level).act(seen)
    assert type(action) is Lay and not check(seen.position, action.table, rules)
    assert make_bot(level).act(seen._replace(rack=parse_tiles("R11 R12 J K1"))) == Pass()


def test_a_beginner_adds_nothing_that_changes_a_locked_joker():
    seen = seat_view("K5 B9", "R5 J J", stack_sizes=(0,))
    assert str(laid_by("beginner", seen)) == "K5"
    assert not laid_by("beginner", seen._replace(rules=Rules(locked_jokers=True)))


@pytest.mark.parametrize(
    ("rack", "table", "opened", "option"),
    [
        ("Y3 B3 K13", "K3 K4 K5 J K7", True, {"locked_jokers": True}),
        ("R11 R12 J K13", "", False, {"opening_jokers": False}),
    ],
)
def test_the_expert_counts_on_no_play_that_an_option_forbids(rack, table, opened, option):
    usual, strict = (
        discard_features(seat_view(rack, table, rules, opened), parse_tiles("K13"))[0][
            "rack.deadwood"
        ]
        for rules in (Rules(), Rules(**option))
    )
    assert usual == 0 < strict
