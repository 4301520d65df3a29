"""The referee under `one_after_13`, `locked_jokers` and `opening_jokers`."""

import pytest

from tests.support.cases import cases
from tilerummy.rules import (
    NotationError,
    Position,
    Rules,
    check,
    house_rules,
    parse_table,
    parse_tiles,
)
from tilerummy.rules.referee import opening_value
from tilerummy.words import problem_message, words

WRAP = Rules(one_after_13=True)


def problems(table, rack, after, opened=True, **options):
    rules = Rules(tiles=160, **options)
    return check(Position.parse(table, rack, opened, rules), after, rules), rules


def codes(*play, **options):
    return [problem.code for problem in problems(*play, **options)[0]]


def messages(*play, language="en", **options):
    found, rules = problems(*play, **options)
    return [problem_message(problem, rules, words(language)) for problem in found]


def test_the_shared_cases_get_their_verdicts():
    for case in cases("house"):
        if "after" in case:
            rules = house_rules(case["rules"], case["options"])
            position = Position.parse(case["table"], case["rack"], case["opened"], rules)
            assert (not check(position, case["after"], rules)) == case["legal"], case


@pytest.mark.parametrize("rearrange", ["keep-three", "free"])
@pytest.mark.parametrize(
    ("table", "rack", "after", "legal"),
    [
        ("R5 J R7", "R6 K9 K10", "R5 R6 R7 | K9 K10 J", True),
        ("R5 K5 J", "B5", "R5 K5 B5 J", True),
        ("K3 K4 K5 J K7", "R3 B3", "K4 K5 J K7 | R3 K3 B3", False),
        ("R5 R6 J", "R3", "R3 J R5 R6", False),
        # A joker's replacement may come from the table, and in a group is any lacking colour.
        ("R5 J R7 | R6 K6 B6 Y6", "K9 K10", "R5-7 | K6 B6 Y6 | K9 K10 J", True),
        ("R5 K5 J", "Y5 K9 K10", "R5 K5 Y5 | K9 K10 J", True),
        ("R5 K5 J J", "Y5 K9 K10", "R5 K5 Y5 | J K9 K10 J", False),
        ("R5 K5 B5 J", "K9 K10", "R5 K5 B5 | K9 K10 J", False),
        ("R5 K5 J", "B5 R6 R7", "K5 B5 J | R5 R6 R7", False),
        # A joker does not stand in for a numbered tile that left.
        ("R5 R6 J", "J K5 B5", "J R6 J | R5 K5 B5", False),
        # Joined runs, each whole, and none sharing a tile with another.
        ("R2 R3 J | R5 J R7", "R8", "R2 R3 J R5 J R7 R8", True),
        ("R3 R4 J | J R6 R7", "K1 K2", "R3 R4 J R6 R7 | K1 K2 J", False),
        ("R3 R4 J R6 R7", "R5", "R3 R4 J | R5 R6 R7", False),
        # One numbered tile: the order says whether it is a run or a group, and that stays so.
        ("R5 J J", "K5", "R5 J J K5", False),
        ("R5 J J", "R4", "R4 R5 J J", True),
        ("J J R5", "R6", "J J R5 R6", False),
        ("J J R5", "K5", "J J R5 K5", True),
        # The 1 after the 13 is not in the place of the 1 before the 2.
        ("R12 R13 J", "R1 K1 K2", "R12 R13 R1 | K1 K2 J", True),
        ("R12 R13 J", "R1-11 K1 K2", "R1-13 | K1 K2 J", False),
        ("J J R1", "R11", "R11 J J R1", True),
        ("J J R1", "R2", "R1 R2 J J", False),
        ("R1 J R3", "R4-13", "J R3-13 R1", False),
    ],
)
def test_locked_jokers(table, rack, after, legal, rearrange):
    found = codes(table, rack, after, locked_jokers=True, one_after_13=True, rearrange=rearrange)
    assert found == ([] if legal else ["locked-joker"])


def test_a_locked_meld_leaves_less_of_a_joined_run_to_a_meld_that_keeps_three():
    play = "R3 R4 R5 J | R6 R7 R8", "K1 K2", "R3-8 | K1 K2 J"
    assert codes(*play) == codes(*play, locked_jokers=True, rearrange="free") == []
    assert codes(*play, locked_jokers=True) == ["locked-joker"]


def test_an_opening_meld_is_no_locked_melds_successor():
    play = "R10 J R12", "R10 R11 R12 K10 B10 K12", "R10 R11 R12 | R10 K10 B10 | R12 K12 J"
    options = {"opened": False, "rearrange": "free", "opening_minimum": 33}
    assert codes(*play, **options) == []
    assert codes(*play, **options, locked_jokers=True) == ["opening-too-low"]


def test_a_half_built_row_that_holds_the_whole_meld_is_only_called_invalid():
    assert codes("R5 J R7", "R9", "R5 J R7 R9", locked_jokers=True) == ["invalid-meld"]


def test_only_melds_without_a_joker_count_toward_the_opening():
    rules = Rules(opening="sum", opening_jokers=False)
    position = Position.parse("", "R10-12 K1-3 B12 B13 J", opened=False)
    assert opening_value(position, "R10-12 | K1-3 | J B12 B13", rules) == 39
    assert check(position, "K1-3 | J B12 B13", rules)[0].points == 6
    assert check(position, "R10-12 J", rules)[0].points == 0
    any_meld = Rules(opening_minimum=0, opening_jokers=False)
    assert check(position, "J B12 B13", any_meld)[0].code == "opening-too-low"


@pytest.mark.parametrize(
    ("play", "options", "message"),
    [
        (
            ("K3 K4 K5 J K7", "R3 B3", "K4 K5 J K7 | R3 K3 B3"),
            {"locked_jokers": True},
            "Black 3-4-5-joker-7: a meld with a joker cannot be cut.",
        ),
        (
            ("R5 R6 J", "R3", "R3 J R5 R6"),
            {"locked_jokers": True},
            "Red 5-6-joker: this meld must stay whole. Its joker moves only if the tile that it "
            "stands for takes its place.",
        ),
        (
            ("", "R11 R12 J", "R11 R12 J", False),
            {"opening_jokers": False},
            "A meld with a joker does not count for the opening.",
        ),
        (
            ("", "R11 R12 J K1-3", "R11 R12 J | K1-3", False),
            {"opening_jokers": False},
            "A meld with a joker does not count for the opening. "
            "6 of the 30 points that one meld needs to open.",
        ),
        (
            ("", "R13 R1 R2", "R13 R1 R2"),
            {"one_after_13": True},
            "Red 13-1-2: a 1 may follow the 13, but the run ends there.",
        ),
        (
            ("", "R1-13 R1", "R1-13 R1"),
            {"one_after_13": True},
            "Red 1-2-3-4-5-6-7-8-9-10-11-12-13-1: a run has at most 13 tiles.",
        ),
        (
            ("", "R11 R13 R1", "R11 R13 R1"),
            {"one_after_13": True},
            "Red 11, 13 and 1: a number is missing from this run.",
        ),
    ],
)
def test_the_refusals_are_worded(play, options, message):
    assert messages(*play, **options) == [message]
    [greek] = messages(*play, **options, language="el")
    assert not any(letter.isascii() and letter.isalpha() for letter in greek)


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        ("R11-1", "R11 R12 R13 R1"),
        ("R12-R1", "R12 R13 R1"),
        ("red 12 to 1", "R12 R13 R1"),
        ("κόκκινα 12 13 1", "R12 R13 R1"),
        ("red 12 J 1", "R12 J R1"),
        ("R12-13-1", "R12 R13 R1"),
        ("R12 R13 R1  K1 K2 K3", "R12 R13 R1 | K1 K2 K3"),
        ("R11 R12 R13 R1 R2 R3", "R11 R12 R13 | R1 R2 R3"),
        ("R2-13 R1", "R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R1"),
    ],
)
def test_typed_runs_may_go_on_to_the_1(typed, table):
    assert str(parse_table(typed, WRAP)) == table


@pytest.mark.parametrize("typed", ["R13-R1", "R5-R1", "R12-R2", "R11 R12 R13 R1 R2 R3 R4"])
def test_text_that_the_option_gives_a_second_reading_is_refused(typed):
    with pytest.raises(NotationError, match=r"unclear|more than one way"):
        parse_table(typed, WRAP)


def test_without_the_option_no_range_goes_round():
    assert str(parse_tiles("R3-R1")) == "R3 R2 R1"
    for typed in ("R12-R1", "R11-1", "red 12 to 1"):
        with pytest.raises(NotationError, match="1 does not follow 13"):
            parse_tiles(typed)
