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
    "r10 2r10 r3": "“2” is a count, a mark or a tile",
    "red 9, 2 J": "“2” is a count, a mark or a tile",
    "3G 4G πράσινο 5": "green.*type it as the colour that your set lacks",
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
        ("4r–6r", "R4 R5 R6"),
        ("red 4 to 6", "R4 R5 R6"),
        ("4 έως 6 μπλε", "B4 B5 B6"),
        ("blue 1 8-9-10K", "B1 K8 K9 K10"),
        ("black 2-3-5", "K2 K3 K5"),
        ("R1-R5-R9", "R1 R5 R9"),
        ("R1 - R5 - R9", "R1 R5 R9"),
        ("red 3 - 6", "R3 R4 R5 R6"),
        ("4r – 6r", "R4 R5 R6"),
        ("R7-R5", "R7 R6 R5"),
        # A joker among its neighbours, and tied to none of them.
        ("r5jr7", "R5 J R7"),
        ("JR6", "J R6"),
        ("R5R6J K1JK3", "R5 R6 J K1 J K3"),
        ("red 5/red 6/joker", "R5 R6 J"),
        ("red 4-5-6-J", "R4 R5 R6 J"),
        ("R1 R2 J/K5 K6 K7", "R1 R2 J | K5 K6 K7"),
        ("R5 black_joker", "R5 J"),
        ("J (5,blue) (6,blue)", "J B5 B6"),
        ("red (J, 5, 6)", "J R5 R6"),
        ("\ufeffＲ５\u00a0Β6\u200b", "R5 B6"),
        ("['R5', 'J']", "R5 J"),
        ("r1 r2 r3, k5 b5 j; y7-9", "R1 R2 R3 | K5 B5 J | Y7 Y8 Y9"),
        ("r1 r2 r3, k5 b5 j", "R1 R2 R3 | K5 B5 J"),
        ("1, 2, 3 red; 7, 8, 9 blue", "R1 R2 R3 | B7 B8 B9"),
        ("[R1,R2,R3] [K5,B5,J]", "R1 R2 R3 | K5 B5 J"),
        (" , | ", ""),
        # Brackets, and what programs print.
        ("[[(3,'blue'),(4,'blue'),(5,'blue')],[(1,'red'),'joker']]", "B3 B4 B5 | R1 J"),
        ("[[R1,R2,R3],[K5],[K6],[K7]]", "R1 R2 R3 | K5 | K6 | K7"),
        ("[R1 R2 R3] K5 B5 J", "R1 R2 R3 | K5 B5 J"),
        ("(3,blue) J (5,blue)", "B3 J B5"),
        ("[5 red] [6 red] [J]\n[1 red] [1 blue]", "R5 R6 J | R1 B1"),
        ("R1 R2 R3], [K5 B5 J", "R1 R2 R3 | K5 B5 J"),
        ('[\n "R1",\n "R2",\n "R3"\n]', "R1 R2 R3"),
        ("[Tile(color='red', number=5), Tile(6, Color.RED), Joker()]", "R5 R6 J"),
        ('[{"color": "red", "value": 5}, {"number": 2, "colour": "blue"}]', "R5 B2"),
        ('{"red": [5, 2], "blue": [3]}', "R5 R2 B3"),
        ("<Meld R1 R2 R3>", "R1 R2 R3"),
        ("bk5 rd5 blue_5 orange-5", "K5 R5 B5 Y5"),
        # Rule pages and chat.
        ("5, 5, 5, 5 (blue, red, black, orange)", "B5 R5 K5 Y5"),
        ("three 8s (red, blue, black)", "R8 B8 K8"),
        ("a run of 4, 5, 6 in red and a group of red, blue and black 7s", "R4 R5 R6 | R7 B7 K7"),
        ("Run: R1 R2 Group 2: K5 B5 J", "R1 R2 | K5 B5 J"),
        ("Rack: red five, a wild card, black joker!", "R5 J J"),
        ("Red: 1, 3\nBlue: 5 2 9", "R1 R3 | B5 B2 B9"),
        ("το κόκκινο πέντε, ένα μπλε 6 και ο τζόκερ", "R5 B6 J"),
        ("❤\ufe0f5 5🟦 ⚫\ufe0f🔟 🟠1\ufe0f\u20e32\ufe0f\u20e3 🃏", "R5 B5 K10 Y12 J"),
        ("red 5 to red 7", "R5 R6 R7"),
        # Gaps and lists.
        ("R1 R2 R3 - R5 R6 R7", "R1 R2 R3 | R5 R6 R7"),
        ("R1 R2 R3\tR4 R5 R6", "R1 R2 R3 | R4 R5 R6"),
        ("R1 R2 R3  R4 R5 R6", "R1 R2 R3 R4 R5 R6"),
        ("R1 R2 R3 R4  K4 B4 Y4", "R1 R2 R3 R4 | K4 B4 Y4"),
        ("R1\tR2\tR3\t\tK5\tB5\tJ", "R1 R2 R3 | K5 B5 J"),
        ("1. R5 R6 R7\n2) 5 6 7 blue\n• K1-3", "R5 R6 R7 | B5 B6 B7 | K1 K2 K3"),
        ("1. red 5 6 7 2. blue 1 2 3", "R5 R6 R7 | B1 B2 B3"),
        ("5: red, blue, black", "R5 B5 K5"),
        # Counts that can be nothing else.
        ("2x R5, K7 x2, B1×2 Y3", "R5 R5 K7 K7 B1 B1 Y3"),
        ("red 9, 2 jokers and two blue 5s", "R9 J J B5 B5"),
        ("δύο κόκκινα 5, δύο τζόκερ", "R5 R5 J J"),
        # Low numbers that can only be tiles.
        ("red 1 2 J", "R1 R2 J"),
        ("red 9, 2, J", "R9 R2 J"),
        ("2 J 4 red", "R2 J R4"),
        ("red 1 3 blue 5 7", "R1 R3 B5 B7"),
        ("red 1, 2, 3 blue 5, 6, 7", "R1 R2 R3 B5 B6 B7"),
        ("1, 2, 3 red 5, 6, 7 blue", "R1 R2 R3 B5 B6 B7"),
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
        ("K3 2, 3 blue", "“2” is a count"),
        ("2 joker, red, black", "“2” is a count"),
        ("red 9 B5 7", "unclear which colour"),
        ("R5 R5b", "unclear which colour"),
        ("R5-7-J", "unclear which colour"),
        ('{"red": [1], "blue": [], "black": [5]}', "unclear which colour"),
        ("5r black joker", "unclear which colour"),
        ("red 5s", "how many"),
        ("R5 x2 K3", "how many"),
        ("R5, jokers", "how many"),
        ("R5 J=R6 R7", "not a tile"),
        ("joker as red 6", "not a tile"),
        ("κόκκινο 1 δύο τζόκερ", "“δύο” is a count"),
        ("red 1 two joker", "“two” is a count"),
        ("red 1 two blue 5", "“two” is a count"),
        ("two joker 4 red", "“two” is a count"),
        ("5a 5b", "“5a” is not a tile"),
        ("5_a 6_b", "“5_a” is not a tile"),
        ("5 a 5 b", "“a” is not a tile"),
        ("R3 - R9", "Write a range"),
        ("R13-R1", "Write a range"),
        ("red 12 to 2", "Write a range"),
        ("red 1 2 3 (6)", "a mark or a tile"),
        ("* R5 R6 R7\n* K1 K2 K3", "a mark or a tile"),
        ("4. 5, 6, 7 red", "a mark or a tile"),
        ("1. 5 6 red", "a mark or a tile"),
        ("red A 2 3", "“A” is not a tile"),
        ("1, 2, ..., 5 red", "not a tile"),
        ("R1 -> R5", "not a tile"),
        ("Table: R1 R2 R3 Rack: K5", "“Rack:” is not a tile"),
        ("bl5", "black or blue"),
        ("🟢5", "your set lacks"),
        ("(" * 30, "too many brackets"),
        ("()" * 1999, "1000 words"),
        ("the " * 999 + "R1", "1000 words"),
        ("j" * 4000, "1000 words"),
        ("J " * 140 + ", R1-3 and R1-3 - R1-3; R1-3\tR1-3,, R1-3", "Put \\| between"),
        ("R1 " * 2000, "4000 characters"),
        ("R1-13 " * 13, "160 tiles"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_refusals_say_why(typed, reason):
    with pytest.raises(NotationError, match=reason):
        parse_tiles(typed)


COUNTS = """{t} 2{t} | {t} 2 {t} | {t}, 2 {t} | {t}, 2 J | {t} 2 J | {t} 2J | {t} J2 | {t} joker 2
| {t}, joker: 2 | {t}*2 | {t} * 2 | 2*{t} | 2 * {t} | {t}(2) | {t} (2) | {t} [2] | {t}_2 | {t}.2
| {t}#2 | {t} #2 | {t}-2 | {t}: 2 | {t}² | 2: {t} | (2) {t} | {t}, 2 blue 5 | 2 blue 5, 6 black"""


@pytest.mark.parametrize("form", [form.strip() for form in COUNTS.split("|")], ids=ascii)
def test_a_number_that_may_be_a_count_is_never_taken_for_a_tile(form):
    for tile in ("R9", "r10", "red 9", "κόκκινο 11", "🔴7"):
        with pytest.raises(NotationError, match="unclear"):
            parse_tiles(form.format(t=tile))


JOKER_MARKS = """R6(J) | R6 (J) | (J)R6 | J(R6) | J [R6] | joker (red 6) | red 6 (wild) | R6j | Jr6
| 6rJ | J:R6 | joker: red 6 | J/R6 | R6/J | joker/red 6 | J-R6 | J_R6 | J'R6' | J6 | J-6 | R6*"""


@pytest.mark.parametrize("form", [form.strip() for form in JOKER_MARKS.split("|")])
def test_the_tile_that_a_joker_stands_for_is_never_taken_for_a_tile(form):
    for text in ("R5 {} R7", "K1, {}", "{}, K1", "K1-K2-K3, R5 {} R7", "[R5 {} R7] [K1 K2 K3]"):
        with pytest.raises(NotationError, match="unclear"):
            parse_tiles(text.format(form))


@pytest.mark.parametrize(
    "meld", ["red 1, red 2 and red 3; ", "{}. red 1, red 2, red 3 ", "[[1,r],[2,r],[3,r]],"]
)
def test_the_limits_leave_room_for_the_whole_large_set(meld):
    assert len(parse_rows("".join(meld.format(n) for n in range(1, 54)))) == 53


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


TILE_FORMS = ["{c} {n}", "{n} {c}", "[{n} {c}]", "({n}, '{c}')", "#{n} {c}", "a {c} {n}", "{c}_{n}"]
ROW_FORMS = [("{}", "\n"), ("[{}]", ", "), ("({})", " and "), ("Run: {}", " "), ("{}", "\t")]
ROWS = st.lists(st.lists(st.sampled_from(FACES), min_size=3, max_size=6), max_size=5)


@given(ROWS, st.sampled_from(TILE_FORMS), st.sampled_from(ROW_FORMS))
def test_any_tile_form_in_any_row_form_reads_back(rows, tile_form, row_form):
    def written(tile):
        return "joker" if tile.is_joker else tile_form.format(c=tile.colour.name, n=tile.number)

    around, between = row_form
    text = between.join(around.format(", ".join(map(written, row))) for row in rows)
    assert parse_rows(text) == list(map(tuple, rows))


PIECES = [*"RYKBJrj0123456789 ,;:*x#|-.\t\n(){}[]κμ²٣🔴\0\ud800", "red", " to ", "μπλε", "τζόκερ"]
PIECES += [" and ", " a ", "5s", "two ", "jokers", "Run: ", "1. "]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_only_its_own_error_comes_out(text):
    try:
        rows = parse_rows(text)
    except NotationError as error:
        assert str(error).encode()
    else:
        assert parse_rows(" | ".join(map(str, rows))) == rows
