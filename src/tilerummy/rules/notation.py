"""The one parser for tiles as people type them, in English or Greek.

Text is cut into words, numbers and separators. A colour may stand before its numbers or after
them; text that can be read both ways with different results is refused.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from .errors import N_, NotationError, excerpt
from .melds import Table, fault, read_meld
from .tiles import BY_NAME, HIGHEST, JOKER, Colour, Tile, Tiles

MAX_CHARACTERS = 4000
MAX_TILES = 160

_SPELLINGS = {
    Colour.RED: "r red reds κοκ κοκκινο κοκκινα κοκκινη κοκκινοσ κοκκινεσ κοκινο kokkino",
    # Many sets print this colour orange.
    Colour.YELLOW: "y o yellow yellows orange κιτ κιτρινο κιτρινα κιτρινη κιτρινοσ κιτρινεσ "
    "πορτοκαλι kitrino",
    Colour.BLACK: "k black blacks blk μαυ μαυρο μαυρα μαυρη μαυροσ μαυρεσ mavro mauro",
    Colour.BLUE: "b blue blues blu μπ μπλε γαλαζιο mple ble",
}
_COLOURS = {word: colour for colour, words in _SPELLINGS.items() for word in words.split()}
_JOKERS = {"j", "joker", "jokers", "*", "🃏", "τζοκερ", "τζ", "μπαλαντερ"}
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
_DASH = re.compile(r" ?(?:[-‐-―−]|\.\.\.?) ?")
_LONG_RANGE = re.compile(r"\b([^\W\d_]+)([0-9]+)-\1([0-9]+)\b")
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
    if len(text) > MAX_CHARACTERS:
        raise NotationError(N_("The text is over {most} characters long."), most=MAX_CHARACTERS)
    rows = [row for line in _ROW_BREAK.split(text) for row in _rows(line) if row]
    if sum(map(len, rows)) > MAX_TILES:
        raise NotationError(N_("There are more than {most} tiles."), most=MAX_TILES)
    return rows


def _rows(line: str) -> list[Tiles]:
    names = line.split()
    if all(name in BY_NAME for name in names):
        return [Tiles(map(BY_NAME.__getitem__, names))]
    text = _folded(line)
    # Commas and semicolons stand between tiles, or between melds if each part is long enough.
    for pause in (_STRONG_PAUSE, _PAUSE):
        parts = [_readings(part) for part in pause.split(text) if part.strip()]
        if all(len(readings) == 1 and len(readings[0]) >= 3 for readings in parts):
            return [readings[0] for readings in parts]
    readings = _readings(text)
    if len(readings) == 1:
        return readings
    kinds = {type(token) for token in _tokens(_PAUSE.sub(" ", text))}
    if Colour not in kinds:
        template = N_("“{text}” has a number with no colour. Write it like R5, or red 5.")
    elif list not in kinds:
        template = N_("“{text}” has a colour with no number. Write it like R5, or red 5.")
    else:
        template = N_("In “{text}” it is unclear which colour goes with which number.")
    raise NotationError(template, text=excerpt(line))


def _folded(text: str) -> str:
    """Lower case, with no accents or invisible marks, single spaces and plain dashes."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    visible = "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Cf"))
    return _DASH.sub("-", " ".join(visible.split()))


def _readings(text: str) -> list[Tiles]:
    """Each different way to read a row. A phrase that is clear between its commas stays so."""
    phrases = [list(_tokens(phrase)) for phrase in _PAUSE.split(text)]
    alone = [_pairings(phrase) for phrase in phrases]
    if all(len(readings) == 1 for readings in alone):
        return [Tiles(tile for readings in alone for tile in readings[0])]
    tokens = [token for phrase in phrases for token in phrase]
    return _pairings(tokens) or _pairings(_with_whole_tiles(text))


def _with_whole_tiles(text: str) -> list[_Token]:
    """Tokens, with `R5` and `5r` taken as tiles whichever order their neighbours use."""
    tokens: list[_Token] = []
    for word in _PAUSE.sub(" ", text).split():
        found = list(_tokens(word))
        readings = _pairings(found)
        tokens += readings if len(readings) == 1 else found
    return tokens


def _pairings(tokens: Sequence[_Token]) -> list[Tiles]:
    """The readings with every colour before its numbers, and with every colour after them."""
    forward, backward = _paired(tokens, Colour), _paired(tokens, list)
    return [tiles for tiles in dict.fromkeys([forward, backward]) if tiles is not None]


def _paired(tokens: Sequence[_Token], first: type) -> Tiles | None:
    """Pair each stretch of `first` tokens with the stretch of the other kind that follows it."""
    loose = [i for i, token in enumerate(tokens) if not isinstance(token, Tiles)]
    stretches = [list(same) for _, same in groupby(loose, key=lambda i: type(tokens[i]))]
    if len(stretches) % 2 or (loose and type(tokens[loose[0]]) is not first):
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


def _tokens(phrase: str) -> Iterator[_Token]:
    for word in phrase.split():
        # "R4-R7" is a range, as "R4-7" is. "R4-R5-R7" is a list.
        shortened = _LONG_RANGE.sub(r"\1\2-\3", word) if word.count("-") == 1 else word
        for token in _TOKEN.findall(shortened):
            if token[0] in "0123456789":
                yield _numbers(token, word)
            elif token in _COLOURS:
                yield _COLOURS[token]
            elif token in _JOKERS:
                yield Tiles([JOKER])
            elif joined := re.fullmatch(r"(j*)([ryokb]?)", token):  # "R5JR7" has no spaces.
                yield Tiles([JOKER] * len(joined[1]))
                yield from (_COLOURS[letter] for letter in joined[2])
            elif token not in _FILLERS:
                raise NotationError(_AMBIGUOUS.get(token, _UNKNOWN), text=excerpt(word))


def _numbers(token: str, word: str) -> _Numbers:
    """Two numbers joined by a dash are a range, and more are a list."""
    values = [int(digits) for digits in token.split("-")]
    if not all(1 <= value <= HIGHEST for value in values):
        raise NotationError(
            N_("“{text}” is not a tile: the numbers go from 1 to 13."), text=excerpt(word)
        )
    if len(values) != 2 or values[0] == values[1]:
        return values
    step = 1 if values[0] < values[1] else -1
    return list(range(values[0], values[1] + step, step))
