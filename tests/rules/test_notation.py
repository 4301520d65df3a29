import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cases import cases
from tilerummy.rules import NotationError, Position, Tiles, house_rules, parse_rows, parse_tiles
from tilerummy.rules.tiles import FACES

NAMED_IN_REFUSAL = {
    "R14": "R14.*13",
    "G5": "G5.*red.*yellow.*black.*blue",
    "R5 R5 R5": "R5 appears 3",
    "J J J": "3 jokers",
    "κ5": "κόκκινο or κίτρινο",
    "5 6 7": "no colour",
    "R6 R7 | K5 B5 J": "R6 R7: too short",
}


@pytest.mark.parametrize("case", cases("typed"), ids=lambda case: ascii(case["typed"]))
def test_typed_cases(case):
    typed = {case["field"]: case["typed"]}
    if "means" in case:
        assert str(getattr(Position.parse(**typed), case["field"])) == case["means"]
    else:
        with pytest.raises(NotationError, match=NAMED_IN_REFUSAL[case["typed"]]):
            Position.parse(**typed)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("R5 5b Y5", "R5 B5 Y5"),
        ("R4 5 6 blue 7", "R4 R5 R6 B7"),
        ("red 5 joker 7", "R5 J R7"),
        ("5 red, blue and yellow", "R5 B5 Y5"),
        ("red 5, 6 blue", "R5 B6"),
        ("R4-R7", "R4 R5 R6 R7"),
        ("4r – 6r", "R4 R5 R6"),
        ("red 4 to 6", "R4 R5 R6"),
        ("4 έως 6 μπλε", "B4 B5 B6"),
        ("black 2-3-5", "K2 K3 K5"),
        ("R1-R5-R9", "R1 R5 R9"),
        ("r5jr7", "R5 J R7"),
        ("\ufeffＲ５\u00a0Β6\u200b", "R5 B6"),
        ("['R5', 'J']", "R5 J"),
        ("r1 r2 r3, k5 b5 j; y7-9", "R1 R2 R3 | K5 B5 J | Y7 Y8 Y9"),
        ("r1 r2 r3, k5 b5 j", "R1 R2 R3 | K5 B5 J"),
        ("1, 2, 3 red; 7, 8, 9 blue", "R1 R2 R3 | B7 B8 B9"),
        ("[R1,R2,R3] [K5,B5,J]", "R1 R2 R3 | K5 B5 J"),
        (" , | ", ""),
    ],
)
def test_other_ways_to_type(typed, means):
    assert " | ".join(map(str, parse_rows(typed))) == means


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("red 5 6 blue", "unclear"),
        ("R4 5 6b y7", "unclear"),
        ("red blue 5 6", "unclear"),
        ("κόκκινο 5, 2 τζόκερ", "unclear"),
        ("μ7", "μαύρο or μπλε"),
        ("red", "no number"),
        ("R0", "1 to 13"),
        ("R5 ?", "not a tile"),
        ("R1 " * 2000, "4000 characters"),
        ("R1-13 " * 13, "160 tiles"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_refusals_say_why(typed, reason):
    with pytest.raises(NotationError, match=reason):
        parse_tiles(typed)


def test_the_larger_set_has_three_copies_and_four_jokers():
    large = house_rules(options={"tiles": 160})
    assert len(Position.parse(rack="R5 R5 R5 J J J J", rules=large).rack) == 7
    with pytest.raises(NotationError, match="R5 appears 4 times"):
        Position.parse(table="R5 R6 R7", rack="R5 R5 R5", rules=large)


STYLES = ["{c}{n}", "{n}{c}", "{c}0{n}"]


@given(st.lists(st.tuples(st.sampled_from(FACES), st.sampled_from(STYLES))), st.sampled_from(" ,;"))
def test_any_mix_of_short_forms_reads_back(styled, separator):
    text = separator.join(
        "j" if tile.is_joker else style.format(c=tile.colour.letter.lower(), n=tile.number)
        for tile, style in styled
    )
    assert parse_tiles(text) == Tiles(tile for tile, _ in styled)


PIECES = [*"RYKBJrj0123456789 ,;|-.\n(){}κμ²٣", "red", " to ", "μπλε", "τζόκερ", "\0", "\ud800"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_only_its_own_error_comes_out(text):
    try:
        rows = parse_rows(text)
    except NotationError as error:
        assert str(error).encode()
    else:
        assert parse_rows(" | ".join(map(str, rows))) == rows
