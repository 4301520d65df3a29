"""Steps replay to the play's table, and read well."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.support.cases import cases
from tilerummy import CLASSIC, GREEK, Position, check, solve
from tilerummy.coach import generate
from tilerummy.rules import (
    JOKER,
    PRESETS,
    IllegalMove,
    Table,
    Tiles,
    house_rules,
    parse_table,
    read_meld,
)
from tilerummy.solver import steps
from tilerummy.words import LANGUAGES, problem_message, words
from tilerummy.words.steps import step_messages


def plays():
    for case in cases("check") + cases("rules"):
        if case["legal"]:
            yield (
                Position.parse(case["table"], case["rack"], case["opened"]),
                parse_table(case["after"]),
            )
    for number, case in enumerate(cases("solve")):
        position = Position.parse(case["table"], case["rack"], case["opened"])
        if play := solve(position, PRESETS[case["rules"]], tidy=number % 2 == 0):
            yield position, play.table
    for seed in range(30):
        position = generate(CLASSIC, "hard", seed).position
        yield position, solve(position, CLASSIC).table
    for seed in range(40):
        yield tangle(Random(seed))


def tangle(random):
    """A wilful play: the same tiles, all four jokers among them, arranged twice with no care."""
    rules, low = replace(CLASSIC, tiles=160), random.randint(1, 8)
    stock = [tile for tile in rules.tile_set() if low <= tile.number <= low + 5]
    tiles = Tiles([*random.sample(stock, random.randint(20, 60)), *[JOKER] * 4])
    after = solve(Position(Table(), tiles), rules, tidy=False).table
    fewer = Tiles(random.sample(after.tiles, len(after.tiles) - 3))
    before = solve(Position(Table(), fewer), rules, "points", tidy=False).table
    return Position(before, after.tiles.without(before.tiles)), after


@pytest.fixture(scope="module")
def walks():
    return [(position, after, steps(position, after)) for position, after in plays()]


def replay(step, table, rack):
    """Make a step's moves, and see that they give its table."""
    rows = [Counter(row) for row in table]
    for move in step.moves:
        source = rack if move.source is None else rows[move.source]
        assert move.tiles
        assert Counter(move.tiles) <= source
        source -= Counter(move.tiles)
    rows = [row for row in rows if row] + [Counter()]
    for move in step.moves:
        assert move.onto in ((), *table)
        rows[move.target] += Counter(move.tiles)
    assert [row for row in rows if row] == [Counter(row) for row in step.table]


def test_replaying_the_steps_gives_the_plays_table(walks):
    kinds = set()
    for position, after, found in walks:
        table, rack = position.table, Counter(position.rack)
        for step in found:
            replay(step, table, rack)
            table = step.table
            kinds.add(step.kind)
        assert sorted(read_meld(row).key for row in table) == sorted(meld.key for meld in after)
        assert all(read_meld(row) == row for row in table)
        for language in LANGUAGES:
            assert all(text.endswith(".") for text in step_messages(found, words(language)))
    assert kinds == {"lay", "add", "take", "move", "swap", "shift"}


def test_steps_follow_the_house_rules():
    for case in cases("house"):
        rules = house_rules(case["rules"], case["options"])
        position = Position.parse(case["table"], case["rack"], case["opened"], rules)
        if not (play := solve(position, rules, tidy=False)):
            continue
        found, table, rack = (
            steps(position, play.table, rules),
            position.table,
            Counter(position.rack),
        )
        for step in found:
            replay(step, table, rack)
            table = step.table
            if rules.locked_jokers:  # No step takes the numbered tiles of such a meld apart.
                for old in (old for old in position.table if JOKER in old):
                    assert any(set(old) - {JOKER} <= set(row) for row in table), case
        assert check(position, table, rules) == [], case
        assert "13-gap-1" not in " ".join(step_messages(found, words("en")))


@pytest.mark.parametrize(
    ("table", "rack", "after", "text"),
    [
        ("R11 R12 R13", "R1", "R11 R12 R13 R1", "Add red 1 to red 11-12-13."),
        (
            "R11 R12 R13 R1",
            "K1 B1",
            "R11 R12 R13 | R1 K1 B1",
            "Take red 1 from red 11-12-13-1. Lay it with black 1 and blue 1 from your rack.",
        ),
        ("R10 R11 R12", "R13 R1", "R10 R11 R12 R13 R1", "Add red 13-1 to red 10-11-12."),
    ],
)
def test_a_1_after_the_13_is_worded_as_part_of_the_run(table, rack, after, text):
    rules = replace(GREEK, one_after_13=True)
    found = steps(Position.parse(table, rack, rules=rules), after, rules)
    assert " ".join(step_messages(found, words("en"))) == text


def test_no_broken_row_mixes_unrelated_tiles(walks):
    for position, after, found in walks:
        for row in {row for step in found for row in step.table}:
            is_a_part = any(not row.without(meld) for meld in (*after, *position.table))
            assert is_a_part or read_meld(row), (position, row)


def test_no_tile_moves_more_than_twice(walks):
    for _, after, found in walks:
        moves = [move for step in found if step.kind != "shift" for move in step.moves]
        moved = Counter(tile for move in moves for tile in move.tiles)
        assert moved <= Counter(after.tiles * 2)


def test_greek_articles_and_colours_agree_with_their_tiles(walks):
    greek = words("el")
    texts = [text for _, _, found in walks for text in step_messages(found, greek)]
    for case in cases("rules") + cases("check"):
        position, rules = (
            Position.parse(case["table"], case["rack"], case["opened"]),
            PRESETS[case["rules"]],
        )
        texts += [
            problem_message(one, rules, greek) for one in check(position, case["after"], rules)
        ]
    one, several = "(κόκκινο|κίτρινο|μαύρο)", "(κόκκινα|κίτρινα|μαύρα)"
    # A run on the table is one thing, «το μαύρο 2-3-4». Tiles that are laid are several.
    wrong = rf"τα {one}|το {several}|κατέβασε το \w+ \w+-|({several}|τα μπλε) \w+\b(?!-)|\bσ\b"
    assert [text for text in texts if re.search(wrong, text.lower())] == []


def told(table, rack, after, language="en", opened=True):
    found = steps(Position.parse(table, rack, opened), after)
    return " ".join(step_messages(found, words(language)))


@pytest.mark.parametrize(
    ("table", "rack", "after", "text"),
    [
        (
            "K2-5",
            "K6 Y2 B2",
            "K3-6 | K2 Y2 B2",
            "Add black 6 to black 2-3-4-5. Take black 2 from black 2-3-4-5-6. "
            "Lay it with yellow 2 and blue 2 from your rack.",
        ),
        ("R8 J K8", "B8", "R8 J K8 B8", "Add blue 8 to the 8s (red, joker, black)."),
        (
            "R7-9 | Y7-9 | K7-9",
            "B9",
            "R7 Y7 K7 | R8 Y8 K8 | R9 Y9 K9 B9",
            "Take red 7 from red 7-8-9. Move yellow 7 from yellow 7-8-9 to the lone red 7. "
            "Move black 7 from black 7-8-9 to the 7s (red, yellow). "
            "Take red 8 from red 8-9. Move yellow 8 from yellow 8-9 to the lone red 8. "
            "Move black 8 from black 8-9 to the 8s (red, yellow). "
            "Move the lone yellow 9 over to the lone red 9. "
            "Move the lone black 9 over to the 9s (red, yellow). "
            "Add blue 9 to the 9s (red, yellow, black).",
        ),
        (
            "R1-13 | Y7 K7 B7 J",
            "K1-3",
            "R1-6 J R8-13 | R7 Y7 K7 B7 | K1-3",
            "Lay black 1-2-3. "
            "Take the joker from the 7s (yellow, black, blue, joker), and put it on its own. "
            "Move red 7 from red 1-2-3-4-5-6-7-8-9-10-11-12-13 to the 7s (yellow, black, blue). "
            "Move the lone joker over to red 1-2-3-4-5-6-gap-8-9-10-11-12-13. "
            "That makes red 1-2-3-4-5-6-joker-8-9-10-11-12-13.",
        ),
        (
            "K1-3",
            "J J",
            "K1-3 J J",
            "Add the 2 jokers to black 1-2-3. That makes black 1-2-3-joker-joker.",
        ),
        ("R6-8", "R5 R9", "R5-9", "Add red 5 and red 9 to red 6-7-8."),
        (
            "B2-6",
            "B4",
            "B2-4 | B4-6",
            "Take blue 5-6 from blue 2-3-4-5-6. Lay them with blue 4 from your rack.",
        ),
        (
            "R5 J R7",
            "R6 K9 K10",
            "R5-7 | K9 K10 J",
            "Add red 6 to red 5-joker-7, and take out the joker. "
            "Lay it with black 9-10 from your rack. That makes black 9-10-joker.",
        ),
        (
            "R5 R6 J",
            "K1-3",
            "J R5 R6 | K1-3",
            "Lay black 1-2-3. Rearrange red 5-6-joker as red joker-5-6.",
        ),
    ],
)
def test_wording(table, rack, after, text):
    assert told(table, rack, after) == text


def test_greek_wording():
    assert told("K2-5", "K6 Y2 B2", "K3-6 | K2 Y2 B2", "el") == (
        "Πρόσθεσε το μαύρο 6 στο μαύρο 2-3-4-5. Πάρε το μαύρο 2 από το μαύρο 2-3-4-5-6. "
        "Βάλε μαζί του το κίτρινο 2 και το μπλε 2 από τη βάση σου."
    )
    assert told("R8 J K8", "K5-7 B8", "R8 J K8 B8 | K5-7", "el") == (
        "Κατέβασε τα μαύρα 5-6-7. Πρόσθεσε το μπλε 8 στα 8άρια (κόκκινο, τζόκερ, μαύρο)."
    )
    (problem,) = check(Position.parse("K2-4", "K5 Y2 B2"), "K3-5 | K2 Y2 B2", GREEK)
    assert problem_message(problem, GREEK, words("el")) == (
        "Από τα μαύρα 2-3-4 μένουν μόνο το 3 και το 4· πρέπει να μείνουν τρία μαζί."
    )


def test_an_opening_comes_first_and_from_the_rack():
    text = told("R10-13", "R10-12 Y13 K13", "R10-12 | R10-12 | R13 Y13 K13", opened=False)
    assert text.startswith("Lay red 10-11-12. Take red 13")


def test_a_play_that_loses_a_tile_has_no_steps():
    with pytest.raises(IllegalMove, match="table-tile-removed"):
        steps(Position.parse("R1-4", "R5"), "R2-5")
