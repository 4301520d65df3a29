"""Steps replay to the play's table, and read well."""

from collections import Counter

import pytest

from tests.support.cases import cases
from tilerummy import Position, solve
from tilerummy.rules import PRESETS, IllegalMove, parse_table, read_meld
from tilerummy.solver import steps
from tilerummy.words import LANGUAGES, words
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


def test_replaying_the_steps_gives_the_plays_table():
    kinds = set()
    for position, after in plays():
        table, rack, found = position.table, Counter(position.rack), steps(position, after)
        for step in found:
            replay(step, table, rack)
            table = step.table
            kinds.add(step.kind)
        assert sorted(read_meld(row).key for row in table) == sorted(meld.key for meld in after)
        assert all(read_meld(row) == row for row in table)
        for language in LANGUAGES:
            assert all(text.endswith(".") for text in step_messages(found, words(language)))
    assert kinds == {"lay", "add", "take", "move", "swap", "shift"}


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
        ("R8 J K8", "B8", "R8 J K8 B8", "Add blue 8 to red-joker-black 8."),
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
            "Add red 6 to red 5-joker-7, and take out its joker. "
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
        "Βάλε μαζί του κίτρινο 2 και μπλε 2 από τη βάση σου."
    )


def test_an_opening_comes_first_and_from_the_rack():
    text = told("R10-13", "R10-12 Y13 K13", "R10-12 | R10-12 | R13 Y13 K13", opened=False)
    assert text.startswith("Lay red 10-11-12. Take red 13")


def test_a_play_that_loses_a_tile_has_no_steps():
    with pytest.raises(IllegalMove, match="table-tile-removed"):
        steps(Position.parse("R1-4", "R5"), "R2-5")
