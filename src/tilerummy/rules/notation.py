"""The one parser for tiles as people type them, in English or Greek.

Text is cut into words, numbers and separators. A colour may stand before its numbers or after
them; text that leaves the pairing in doubt is refused.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product

from .errors import N_, NotationError, excerpt, wrong_type
from .melds import Table, fault, read_meld
from .tiles import BY_NAME, HIGHEST, JOKER, Colour, Tile, Tiles

MAX_CHARACTERS = 4000
MAX_TILES = 160

# Greek capital Υ and Β look just like Y and B.
_SPELLINGS = {
    Colour.RED: "r red reds κοκ κοκκινο κοκκινα κοκκινη κοκκινοσ κοκκινεσ κοκινο kokkino",
    # Many sets print this colour orange.
    Colour.YELLOW: "y υ o yellow yellows orange κιτ κιτρινο κιτρινα κιτρινη κιτρινοσ κιτρινεσ "
    "πορτοκαλι kitrino",
    Colour.BLACK: "k black blacks blk μαυ μαυρο μαυρα μαυρη μαυροσ μαυρεσ mavro mauro",
    Colour.BLUE: "b β blue blues blu μπ μπλε γαλαζιο mple ble",
}
_COLOURS = {word: colour for colour, words in _SPELLINGS.items() for word in words.split()}
_JOKERS = {"j", "joker", "*", "🃏", "τζοκερ", "τζ", "μπαλαντερ"}
_FILLERS = {"and", "και"}
_AMBIGUOUS = {
    "κ": N_("“{text}” could be κόκκινο or κίτρινο. Write the word, or R or Y (K is black)."),
    "μ": N_("“{text}” could be μαύρο or μπλε. Write the word, or K or B."),
}
_UNKNOWN = N_(
    "“{text}” is not a tile. The colours are red (R), yellow (Y), black (K) and blue (B), "
    "and J is a joker."
)

_ROW_BREAK = re.compile(r"[|¦\r\n\v\f\x85\u2028\u2029]|[\])}][\s,;]*[\[({]")
_STRONG_PAUSE = re.compile(r"[;/·]")
_PAUSE = re.compile(r"[,;/·]")
_DASH = re.compile(r" ?(?:[-‐-―−]|\.\.\.?) ?|(?<=[0-9]) (?i:to|εως|ως|μεχρι) (?=\w?[0-9])")
_LONG_RANGE = re.compile(r"([^\W\d]*)([0-9]+)([^\W\d]*)-\1([0-9]+)\3", re.IGNORECASE)
_SEPARATING_DASH = re.compile(r"(?<![0-9])-|-(?![0-9])")
_COUNTED_JOKERS = re.compile(r" ?[1-4] (?i:joker|τζοκερ) ?")
_TOKEN = re.compile(r"""[0-9]+(?:-[0-9]+)*|[^\W\d_]+|[^-.:+&_'"‘’“”«»()\[\]{}]""")

_Numbers = list[int]
_Token = Colour | _Numbers | Tiles


def parse_tiles(text: str) -> Tiles:
    """Loose tiles, such as a rack, in the order typed."""
    return Tiles(tile for row in parse_rows(text) for tile in row)


def parse_table(text: str) -> Table:
    """Melds, each in its proper order. Raises `NotationError` if a row is no meld."""
    melds = []
    for row in parse_rows(text):
        meld = read_meld(row)
        if meld is None:
            raise NotationError(fault(row), meld=excerpt(row))
        melds.append(meld)
    return Table(melds)


def parse_rows(text: str) -> list[Tiles]:
    """Rows of tiles, melds or not. `|` or a line break ends a row."""
    if not isinstance(text, str):
        raise wrong_type("Notation", 'text, such as "R6 R7 R8 | K5 B5 J"', text)
    if len(text) > MAX_CHARACTERS:
        raise NotationError(N_("The text is over {most} characters long."), most=MAX_CHARACTERS)
    rows = [row for line in _ROW_BREAK.split(text) for row in _rows(line) if row]
    if sum(map(len, rows)) > MAX_TILES:
        raise NotationError(N_("There are more than {most} tiles."), most=MAX_TILES)
    return rows


def write_rows(rows: Iterable[Iterable[Tile | str]]) -> str:
    """The notation that `parse_rows` reads, from rows of tiles or of their names."""
    return " | ".join(" ".join(map(str, row)) for row in rows)


def _rows(line: str) -> list[Tiles]:
    names = line.split()
    if all(name in BY_NAME for name in names):
        return [Tiles(map(BY_NAME.__getitem__, names))]
    text = _plain(line)
    # Commas and semicolons stand between tiles, or between melds if each part is long enough.
    for pause in (_STRONG_PAUSE, _PAUSE):
        parts = [part for part in pause.split(text) if part.strip()]
        if len(parts) > 1 and all(len(_row(part) or ()) >= 3 for part in parts):
            return [row for part in parts for row in _rows(part)]
    if (row := _row(text)) is not None:
        return [row]
    kinds = {type(token) for word in _words(_PAUSE.sub(" ", text)) for token in _tokens(word)}
    if Colour not in kinds:
        template = N_("“{text}” has a number with no colour. Write it like R5, or red 5.")
    elif list not in kinds:
        template = N_("“{text}” has a colour with no number. Write it like R5, or red 5.")
    else:
        template = N_("In “{text}” it is unclear which colour goes with which number.")
    raise NotationError(template, text=excerpt(line))


def _plain(text: str) -> str:
    """With no accents or invisible marks, single spaces and plain dashes."""
    parts = unicodedata.normalize("NFKD", text)
    visible = "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Cf"))
    return _DASH.sub("-", " ".join(visible.split()))


def _row(text: str) -> Tiles | None:
    """Read phrase by phrase, or as a whole if phrases share a colour, as in "6, 7, 8 red"."""
    phrases = _PAUSE.split(text)
    alone = [_phrase(phrase) for phrase in phrases]
    if None not in alone:
        return Tiles(tile for tiles in alone for tile in tiles or ())
    if any(_COUNTED_JOKERS.fullmatch(phrase) for phrase in phrases):
        return None
    return _phrase(" ".join(phrases))


def _phrase(text: str) -> Tiles | None:
    """Words such as `R5` and `5r` keep their meaning, whichever order their neighbours use."""
    words = [list(_tokens(word)) for word in _words(text)]
    whole = [_paired(word) for word in words]
    mixed: list[_Token] = []
    for word, tiles in zip(words, whole, strict=True):
        mixed += word if tiles is None else [tiles]
    if (row := _paired(mixed)) is not None:
        return row
    # In "R4 5 6" the first word lends its colour to the others.
    row = _paired([token for word in words for token in word])
    certain = Tiles(tile for tiles in whole for tile in tiles or ())
    return None if row is None or certain.without(row) else row


def _paired(tokens: Sequence[_Token]) -> Tiles | None:
    """Pair colours with numbers, in the order that the first pair uses. None if they do not."""
    loose = [i for i, token in enumerate(tokens) if not isinstance(token, Tiles)]
    stretches = [list(same) for _, same in groupby(loose, key=lambda i: type(tokens[i]))]
    if len(stretches) % 2:
        return None
    found = {i: token for i, token in enumerate(tokens) if isinstance(token, Tiles)}
    for lead, follow in zip(stretches[::2], stretches[1::2], strict=True):
        colours = {i: t for i in lead + follow if isinstance(t := tokens[i], Colour)}
        numbers = {i: t for i in lead + follow if isinstance(t := tokens[i], list)}
        if len(colours) > 1 and sum(map(len, numbers.values())) > 1:
            return None
        # Each tile takes the place of the word that varies, so jokers keep theirs.
        for (c, colour), (n, values) in product(colours.items(), numbers.items()):
            found[c if len(colours) > 1 else n] = Tiles(Tile.of(colour, v) for v in values)
    return Tiles(tile for i in sorted(found) for tile in found[i])


def _words(text: str) -> Iterator[str]:
    for word in text.split():
        # "R4-R7" and "4r-7r" are ranges, as "R4-7" is. "R4-R5-R7" is a list.
        ends = _LONG_RANGE.fullmatch(word)
        yield from [ends.expand(r"\1\2-\4\3")] if ends else _SEPARATING_DASH.split(word)


def _tokens(word: str) -> Iterator[_Token]:
    for token in _TOKEN.findall(word.casefold()):
        if token[0] in "0123456789":
            yield _numbers(token, word)
        elif token in _COLOURS:
            yield _COLOURS[token]
        elif token in _JOKERS:
            yield Tiles([JOKER])
        elif re.fullmatch("j+[ryokb]?|[ryokb]j+", token):  # As in "R5JR7".
            yield from (_COLOURS.get(letter, Tiles([JOKER])) for letter in token)
        elif token not in _FILLERS:
            raise NotationError(_AMBIGUOUS.get(token, _UNKNOWN), text=excerpt(word))


def _numbers(token: str, word: str) -> _Numbers:
    """Two numbers joined by a dash are a range, and more are a list."""
    # `int` has an error of its own for thousands of digits.
    values = [int(digits) if len(digits) < 10 else 0 for digits in token.split("-")]
    if not all(1 <= value <= HIGHEST for value in values):
        raise NotationError(
            N_("“{text}” is not a tile: the numbers go from 1 to 13."), text=excerpt(word)
        )
    if len(values) != 2 or values[0] == values[1]:
        return values
    step = 1 if values[0] < values[1] else -1
    return list(range(values[0], values[1] + step, step))
