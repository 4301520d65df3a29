"""A table typed as one list of tiles."""

import random
from itertools import chain

import pytest

from tests.support.cases import cases
from tilerummy.rules import NotationError, Position, check, parse_rows, parse_table, parse_tiles
from tilerummy.rules.notation import write_rows


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("R1 R2 R3 K5 B5 Y5", "R1 R2 R3 | K5 B5 Y5"),
        ("['r1', 'j', 'r3', 'r3', 'r4', 'r5']", "R1 J R3 | R3 R4 R5"),
        ("R1 R2 R3 R4 R5 R6", "R1 R2 R3 R4 R5 R6"),
        ("R1 R2 R3 R4 R5 R6 K5 B5 Y5", "R1 R2 R3 R4 R5 R6 | K5 B5 Y5"),
        ("R4 R5 R6 R1 R2 R3 K5 B5 Y5", "R4 R5 R6 | R1 R2 R3 | K5 B5 Y5"),
        ("R3 R1 R2 K5 B5 Y5", "R1 R2 R3 | K5 B5 Y5"),
        ("R1\nR2\nR3\nK5\nB5\nY5", "R1 R2 R3 | K5 B5 Y5"),
    ],
)
def test_it_is_cut_where_only_one_cut_fits(typed, means):
    assert str(parse_table(typed)) == means


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("R3 R4 R5 R6 K6 B6 Y6", "with R3 R4 R5, or with R3 R4 R5 R6"),
        ("R1 R2 R3 J K5 B5 Y5", "more than one way"),
        ("R1 K5 R2 B5 R3 Y5", "cannot be cut"),
        ("R1 R2 R3 R4 R5 R7", "a number is missing"),
        ("R1 R2 R3 K5 B5 Y5 | K1 K2 K3", "neither a run"),
        ("R1 | R2 | R3", "too short"),
        ("J R5 J " * 53 + "J", "more than one way"),
    ],
    ids=lambda text: text[:25],
)
def test_otherwise_it_is_refused(typed, reason):
    with pytest.raises(NotationError, match=reason):
        parse_table(typed)


def test_a_proposed_play_is_judged_as_it_was_typed():
    flat = "r1,r2,r3,k5,b5,y5"
    assert [p.code for p in check(Position.parse(rack=flat), flat)] == ["invalid-meld"]


def test_a_real_table_comes_back_unless_it_is_refused_or_two_of_its_runs_join():
    same = 0
    for case in cases("solve")[::3]:
        melds = parse_rows(case["table"])
        random.Random(case["rack"]).shuffle(melds)
        flat = write_rows([chain(*melds)])
        try:
            table = parse_table(flat)
        except NotationError as error:
            assert "more than one way" in str(error)
            continue
        assert sorted(table.tiles) == sorted(parse_tiles(flat))
        assert list(table) == melds or len(table) < len(melds)
        same += list(table) == melds
    assert same > 100
