"""The list of runs and groups, against the referee's reading of melds."""

from itertools import combinations
from random import Random

import pytest

from tilerummy.rules import GREEK, JOKER, Tiles, parse_tiles, read_meld
from tilerummy.rules.shapes import MeldShapes, meld_shapes
from tilerummy.rules.tiles import NUMBERED

SHAPES = meld_shapes(GREEK)
ONE_AFTER_13 = MeldShapes([*range(1, 14), 1])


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
