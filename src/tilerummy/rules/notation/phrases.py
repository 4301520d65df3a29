"""Pairing the colours of one row with its numbers. A colour may stand before them or after."""

from itertools import chain, groupby

from ..errors import N_, NotationError
from ..tiles import JOKER, Tile, Tiles
from .doubts import MOST_JOKERS, could_count, require_one_reading, unclear, unclear_count
from .joker_marks import require_no_tied_joker
from .shorthand import expanded
from .tokens import Gap, Kind, Token, Tokens, quoted, split


class _Unpaired(NotationError):
    """Colours or numbers are left over, which a neighbouring phrase may have partners for."""


def read_row(typed: Tokens) -> Tiles:
    """Read phrase by phrase, or as a whole if phrases share a colour, as in "6, 7, 8 red"."""
    tokens = expanded(typed)
    require_no_tied_joker(tokens)
    phrases = split(tokens, Gap.COMMA)
    found: list[Tile] = []
    doubt = None
    for phrase in phrases:
        try:
            found += _phrase(phrase)
        except _Unpaired:
            if len(phrases) == 1:
                raise
            return _phrase(tokens)
        except NotationError as error:
            doubt = doubt or error  # It stands only if no later phrase needs a partner.
    if doubt:
        raise doubt
    return Tiles(found)


def _phrase(tokens: Tokens) -> Tiles:
    """Words such as `R5` and `5r` keep their meaning, whichever order their neighbours use."""
    if _is_coloured_joker(tokens):
        return Tiles([JOKER])
    mixed: list[Token] = []
    for word in split(tokens, Gap.SPACE):
        tiles = _word(word)
        mixed += word if tiles is None else [word[0].read_as(tiles, word[-1].end)]
    if (row := _paired(mixed)) is not None:
        return row
    # In "R4 5 6" the first word lends its colour to the others.
    row = _paired(tokens)
    if row is None or Tiles(tile for token in mixed for tile in token.tiles).without(row):
        error = _unpaired(mixed)
        raise _Unpaired(error.template, **error.values)
    return row


def _word(word: Tokens) -> Tiles | None:
    """The tiles of a word, or None if it needs a colour or a number from its neighbours."""
    if len(word) == 1:
        return word[0].tiles or None
    if _is_coloured_joker(word):
        return Tiles([JOKER])
    for edge in (word[0], word[-1]):
        if edge.text == "*" and any(token.text != "*" for token in word):
            raise unclear_count(word, edge)  # R5* may be a tile that somebody has marked.
    tiles = _paired(word)
    if tiles is None and len({token.kind for token in word}) > 1:
        raise _unpaired(word)
    return tiles


def _is_coloured_joker(tokens: Tokens) -> bool:
    """Many sets have a red joker and a black one."""
    if len(tokens) != 2 or Kind.COLOUR not in (tokens[0].kind, tokens[1].kind):
        return False
    return any(token.is_joker and token.text != "*" for token in tokens)


def _paired(tokens: Tokens) -> Tiles | None:
    """Pair colours with numbers, in the order that the first pair uses. None if they do not."""
    loose = [place for place, token in enumerate(tokens) if token.kind is not Kind.TILES]
    stretches = [list(same) for _, same in groupby(loose, key=lambda place: tokens[place].kind)]
    if len(stretches) % 2:
        return None
    found = [token.tiles for token in tokens]
    for lead, follow in zip(stretches[::2], stretches[1::2], strict=True):
        colours, numbers = (lead, follow) if tokens[lead[0]].kind is Kind.COLOUR else (follow, lead)
        values = [value for place in numbers for value in tokens[place].numbers]
        # Each tile takes the place of the word that varies, so jokers keep theirs.
        if len(colours) == 1:
            for place in numbers:
                colour = tokens[colours[0]].colour
                found[place] = Tiles(Tile.of(colour, value) for value in tokens[place].numbers)
        elif len(set(values)) == 1 and len(values) in (1, len(colours)):
            for place in colours:
                found[place] = Tiles([Tile.of(tokens[place].colour, values[0])])
        else:
            return None
        require_one_reading(tokens, colours, numbers)
    return Tiles(chain.from_iterable(found))


def _unpaired(tokens: Tokens) -> NotationError:
    kinds = [token.kind for token in tokens]
    for place, token in enumerate(tokens):
        beside_tile = Kind.TILES in kinds[max(place - 1, 0) : place + 2]
        before_tile = not place and kinds[1:3] == [Kind.COLOUR, Kind.NUMBER]
        joker_mark = (
            place and token.numbers and token.gap < Gap.SPACE and tokens[place - 1].is_joker
        )
        if joker_mark or (could_count(token, MOST_JOKERS) and (beside_tile or before_tile)):
            return unclear_count(tokens, token)
    if Kind.COLOUR not in kinds and all(t.is_joker or not t.tiles for t in tokens):
        template = N_("“{text}” has a number with no colour. Write it like R5, or red 5.")
    elif Kind.NUMBER not in kinds:
        template = N_("“{text}” has a colour with no number. Write it like R5, or red 5.")
    else:
        return unclear(tokens)
    return NotationError(template, text=quoted(tokens))
