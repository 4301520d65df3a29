"""The list of runs and groups, against the referee's reading of melds."""

import pickle
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tests.support.games import stacked_deal
from tilerummy.rules import (
    GREEK,
    JOKER,
    Lay,
    NotationError,
    Position,
    Round,
    Tiles,
    check,
    parse_rows,
    parse_table,
    parse_tiles,
    read_meld,
)
from tilerummy.rules.referee import opening_value
from tilerummy.rules.shapes import meld_shapes
from tilerummy.rules.tiles import NUMBERED
from tilerummy.solver import steps

SHAPES = meld_shapes(GREEK)
ONE_AFTER_13 = meld_shapes(replace(GREEK, one_after_13=True))


def test_every_shape_is_a_meld_of_its_kind_and_value():
    assert (len(SHAPES.runs), len(SHAPES.groups)) == (4 * 66, 13 * 5)
    for shape in SHAPES.all:
        meld = read_meld(shape.faces)
        assert (meld, meld.kind, meld.value) == (shape.faces, shape.kind, shape.value)


def test_every_meld_of_three_is_a_shape():
    melds = {tiles for tiles in combinations(NUMBERED, 3) if read_meld(tiles)}
    assert melds == {shape.faces for shape in SHAPES.shortest}


@pytest.mark.parametrize("shapes", [SHAPES, ONE_AFTER_13])
def test_a_run_is_found_whichever_tiles_jokers_stand_for(shapes):
    chance = Random(0)
    for run in shapes.runs:
        hidden = chance.sample(run.faces, chance.randrange(len(run.faces)))
        assert shapes.run_of([JOKER if face in hidden else face for face in run.faces]) == run


@pytest.mark.parametrize("row", ["J J J", "R1 R2", "R3 R2 R4", "R5 Y5 K5", "R12 R13 J", "J J R1"])
def test_other_rows_are_no_run(row):
    assert SHAPES.run_of(parse_tiles(row)) is None


@pytest.mark.parametrize("shapes", [SHAPES, ONE_AFTER_13])
def test_a_run_lists_exactly_the_faces_that_lengthen_it(shapes):
    runs = {run.faces for run in shapes.runs}
    for run in shapes.runs:
        size = len(run.faces)
        before = max((other[:-size] for other in runs if other[-size:] == run.faces), key=len)
        after = max((other[size:] for other in runs if other[:size] == run.faces), key=len)
        assert (run.before, run.after) == (before[::-1], after)


def test_the_order_of_numbers_alone_can_let_a_1_follow_the_13():
    run = ONE_AFTER_13.run_of(parse_tiles("J J R1"))
    assert (str(run.faces), run.value, run.after) == ("R12 R13 R1", 26, Tiles())
    assert ONE_AFTER_13.run_of(parse_tiles("R13 R1 R2")) is None
    assert max(len(run.faces) for run in ONE_AFTER_13.runs) == 13


@pytest.fixture
def house():
    return replace(GREEK, opening_minimum=26, one_after_13=True)


@pytest.mark.parametrize(
    ("typed", "order", "value"),
    [
        ("R12 R13 R1", "R12 R13 R1", 26),
        ("R1 R13 R12", "R12 R13 R1", 26),
        ("R12 R13 J", "R12 R13 J", 26),
        ("J J R1", "J J R1", 26),
        ("R13 R12 J", "J R12 R13", 36),
    ],
)
def test_melds_are_read_by_the_shapes_of_the_rules(house, typed, order, value):
    read_meld(parse_tiles(typed))  # What the cache holds for other shapes must not count.
    meld = read_meld(parse_tiles(typed), house)
    for each in (meld, pickle.loads(pickle.dumps(meld))):
        assert (str(each), each.kind, each.value) == (order, "run", value)


def test_the_referee_follows_the_shapes_of_the_rules(house):
    position = Position.parse("", "R12 R13 R1 R2", opened=False, rules=house)
    assert opening_value(position, "R12 R13 R1", house) == 26
    assert check(position, "R13 R1 R2", house)[0].code == "invalid-meld"
    assert check(position, parse_table("R12 R13 R1", house), GREEK)[0].code == "invalid-meld"
    cut = Position.parse("R10 R11 R12 R13 R1", "K10 B10 K11 B11", rules=house)
    assert check(cut, "R12 R13 R1 | R10 K10 B10 | R11 K11 B11", house) == []


def test_so_do_notation_rounds_and_steps(house):
    assert str(parse_table("R12 R13 R1 K1 K2 K3", house)) == "R12 R13 R1 | K1 K2 K3"
    with pytest.raises(NotationError, match="1 does not follow"):
        parse_table("R12 R13 R1")
    state, play = Round.deal(house, stacked_deal("R12 R13 R1"), 2), Lay(parse_rows("R1 R12 R13"))
    assert state.apply(0, play).table[0].value == state.advance(play).table[0].value == 26
    position = Position.parse("R11 R12 R13", "R1")
    assert [step.kind for step in steps(position, "R11 R12 R13 R1", house)] == ["add"]
