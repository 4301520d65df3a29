import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.cases import cases
from tilerummy import CLASSIC, GREEK, Position, check
from tilerummy.rules import PRESETS
from tilerummy.rules.referee import opening_value
from tilerummy.words import LANGUAGES, problem_message, words


def judge(table, rack, after, rules=GREEK, opened=True):
    return check(Position.parse(table, rack, opened, rules), after, rules)


def codes(*args, **kwargs):
    return [problem.code for problem in judge(*args, **kwargs)]


@pytest.mark.parametrize("name", ["rules", "check"])
def test_known_verdicts_in_both_languages(name):
    for case in cases(name):
        rules = PRESETS[case["rules"]]
        problems = judge(case["table"], case["rack"], case["after"], rules, case["opened"])
        assert (not problems) == case["legal"], case
        assert "code" not in case or case["code"] in [problem.code for problem in problems], case
        for problem in problems:
            said = {problem_message(problem, rules, words(language)) for language in LANGUAGES}
            assert len(said) == len(LANGUAGES)


def test_every_problem_is_reported_with_its_melds_and_tiles():
    problems = judge("K2 K3 K4 | R8 Y8 K8 B8", "K5 Y2", "K3 K4 K5 | K2 Y2 | R8 Y8 K8 | B1 B2 B3")
    assert [(p.code, [str(m) for m in p.melds], str(p.tiles), p.places) for p in problems] == [
        ("invalid-meld", ["K2 Y2"], "K2 Y2", (1,)),
        ("table-tile-removed", ["R8 Y8 K8 B8"], "B8", ()),
        ("not-your-tile", ["B1 B2 B3"], "B1 B2 B3", (3,)),
        ("keep-three", ["K2 K3 K4"], "K3 K4", (0,)),
    ]
    assert (
        problem_message(problems[-1], GREEK, words("en"))
        == "Only 3 and 4 remain of black 2-3-4; three must stay together."
    )


@pytest.mark.parametrize(
    ("row", "name"),
    [("K2 K4", "Black 2 and 4"), ("K2 K3 K5", "Black 2, 3 and 5"), ("K2 K3", "Black 2-3")],
)
def test_a_row_that_skips_a_number_is_not_named_as_a_run(row, name):
    [problem] = judge("", row, row)
    assert problem_message(problem, GREEK, words("en")).startswith(f"{name}:")


@pytest.mark.parametrize(("rules", "points"), [(GREEK, 15), (CLASSIC, 24)])
def test_a_low_opening_says_how_far_it_got(rules, points):
    [problem] = judge("", "R4-6 K2-4", "R4-6 | K2-4", rules, opened=False)
    assert (problem.code, problem.points) == ("opening-too-low", points)


@pytest.mark.parametrize(
    ("table", "rack", "after", "one_meld", "total"),
    [
        ("", "K10 B10 J", "K10 B10 J", 30, 30),
        ("", "R10-12 K11-13 Y1-3", "R10-12 | K11-13 | Y1-3", 36, 75),
        ("B11-13", "R10-12 B10", "R10-12 | B10-13", 33, 33),
    ],
)
def test_an_opening_is_worth_its_own_melds(table, rack, after, one_meld, total):
    position = Position.parse(table, rack, opened=False)
    assert opening_value(position, after, GREEK) == one_meld
    assert opening_value(position, after, replace(GREEK, opening="sum")) == total


def test_a_minimum_of_zero_still_takes_a_meld_of_ones_own():
    for opening in ("one-meld", "sum"):
        rules = replace(GREEK, opening_minimum=0, opening=opening)
        assert codes("R4-6", "R7", "R4-7", rules, opened=False) == ["opening-too-low"]
        assert codes("R4-6", "R7 K1-3", "R4-7 | K1-3", rules, opened=False) == []


def test_a_twin_that_stays_on_the_rack_does_not_open():
    rules = replace(GREEK, rearrange="free")
    assert codes("R10-12", "R10-12 K1-3", "R10-12 | K1-3", rules, False) == ["opening-too-low"]
    assert codes("R10-12", "R10-12", "R10-12 | R10-12", rules, False) == []


def test_opening_melds_cannot_share_one_rack_tile():
    rules = replace(CLASSIC, table_on_opening=True)
    after = "R5-7 | R5 Y5 K5 | R2-4"
    assert codes("R2-5", "R5-7 Y5 K5", after, rules, opened=False) == ["opening-too-low"]


def test_the_order_of_a_group_is_no_change_to_the_table():
    assert codes("R5 K5 J", "B10-12", "J K5 R5 | B10-12", CLASSIC, opened=False) == []


def test_an_untouched_run_may_succeed_two_other_melds():
    assert codes("R1-6 | R1-3 | R4-6", "K1 B1 K6 B6", "R1-6 | R2-5 | R1 K1 B1 | R6 K6 B6") == []


def test_a_lone_tile_with_jokers_may_change_kind():
    assert codes("J J R6", "R7", "J J R6 R7") == []
    assert codes("R6 J J", "K6", "R6 K6 J J") == []


def test_a_full_table_of_joined_triplets_is_judged():
    rules = replace(GREEK, tiles=160)
    table = " | ".join(f"{c}{n}-{n + 2}" for c in "RYKB" * 3 for n in (1, 4, 7, 10))
    joined = " | ".join(f"{c}1-13" for c in "RYKB" * 3)
    assert codes(table, "R13 Y13 K13 B13 " * 3, joined, rules) == []
    robbed = joined.replace("1-13", "2-13", 3) + " | R1 Y1 K1"
    assert codes(table, "R13 Y13 K13 B13 " * 3, robbed, rules) == ["keep-three"] * 3


def test_an_opening_made_of_many_copies_of_the_rack_is_judged():
    low = [f"{colour}1-3" for colour in "RYKB"]
    rules = replace(CLASSIC, opening_minimum=60)
    assert codes("", " ".join(low * 2), " | ".join(low * 13), rules, False) == ["not-your-tile"]
    (problem,) = judge(" | ".join(low), " ".join(low), " | ".join(low * 2), rules, False)
    assert (problem.code, problem.points) == ("opening-too-low", 24)


def test_the_referee_loads_no_numba():
    script = (
        "import sys, tilerummy as t; t.check(t.Position.parse('R1-3', 'R4'), 'R1-4');"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_stretch_of_a_longer_run_may_lean_on_a_joker_at_either_end():
    assert codes("R3 R4 J | J R7 R8", "R9", "R3 R4 J J R7 R8 R9") == []
    assert codes("R3 R4 J | J R6 R7", "K1 K2", "R3 R4 J R6 R7 | K1 K2 J") == ["keep-three"]
