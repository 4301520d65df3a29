"""With the pool empty and two players, the expert knows the other rack."""

from tilerummy.bots import make_bot
from tilerummy.bots.expert.choices import judge
from tilerummy.coach import win_chance
from tilerummy.rules import CLASSIC, Lay, Pass, Round, parse_table, parse_tiles, view

from .test_play import laid_by


def ending(mine, theirs, table="Y1 Y2 Y3", passes=0):
    """Seat 0 is to play. The other tiles are out of the way, as if they had been thrown."""
    racks, table = (parse_tiles(mine), parse_tiles(theirs)), parse_table(table)
    gone = CLASSIC.tile_set().without(racks[0] + racks[1] + table.tiles)
    return Round(CLASSIC, racks, ((),), (True, True), 0, "play", table, gone, passes=passes)


def test_it_holds_back_what_would_let_the_rival_go_out():
    state = ending("R2 R3 R4 K10 K11 K12 B1", "R5 R6 R1")
    assert str(laid_by("expert", view(state, 0))) == "K10 K11 K12"
    everything = Lay(parse_table("Y1 Y2 Y3 | R2 R3 R4 | K10 K11 K12"))
    assert judge(view(state, 0), everything).chance == 0
    assert (win_chance(view(state, 0)), win_chance(view(state, 1))) == (1, 0)


def test_it_lays_all_that_it_can_if_that_is_safe():
    assert len(laid_by("expert", view(ending("R2 R3 R4 K10 K11 K12 B1", "B9"), 0))) == 6


def test_it_ends_the_round_with_a_pass_only_if_that_wins():
    expert = make_bot("expert")
    assert expert.act(view(ending("R2 R3 R4 B1", "R5 R6", passes=1), 0)) == Pass()
    assert str(laid_by("expert", view(ending("R2 R3 R4 B1", "B9", passes=1), 0))) == "R2 R3 R4"
