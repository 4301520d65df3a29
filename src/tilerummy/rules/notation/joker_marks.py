"""Refusing a joker that is marked with the tile that it stands for, as in `R5 J:R6 R7`.

Such text may also be a joker and a real tile, so to read it either way could invent or lose one.
"""

import re
from itertools import pairwise

from ..errors import N_, NotationError
from .tokens import TILE_FORMS, Gap, Kind, Token, Tokens, quoted

_TYING_MARKS = re.compile(r"[^\s,;+]+")


def require_no_tied_joker(row: Tokens) -> None:
    """`Jr6` and `J/R6` tie a joker to one tile. In `R5JR7` and `J/R6/R7` the tie makes a list."""
    for place in (place for place, token in enumerate(row) if token.is_joker):
        for outward in (1, -1):
            link = _link(row, place, outward)
            if not link or not _ties(link, outward):
                continue
            end = place + outward * _tile_length(row, place + outward, outward)
            around = [_link(row, place, -outward), _link(row, end, outward)]
            if end == place or link.marks in [other.marks for other in around if other]:
                continue
            pair = row[min(place, end) : max(place, end) + 1]
            whole_text = pair[-1].end - pair[0].start == len(link.source.strip())
            if link.marks or not whole_text:
                raise _unclear(pair)


def require_no_bracketed_mark(line: Tokens) -> None:
    """`J (R6)` and `R6(J)` have a mark in brackets. In `(R5) J (R7)` every tile has brackets."""
    bare_numbers = any(token.kind is Kind.NUMBER for token in line)
    pairs = list(pairwise(line))
    brackets_are_usual = not bare_numbers and (
        _is_lone_bracket(line[0]) or any(_is_lone_bracket(b) and not a.is_joker for a, b in pairs)
    )
    for before, token in pairs:
        inside, outside = (token, before) if token.bracketed else (before, token)
        if before.is_joker == token.is_joker or outside.bracketed or not _is_lone_bracket(inside):
            continue
        touching = not token.marks and token.gap <= Gap.COMMA
        if touching or (inside is token and token.gap is Gap.SPACE and not brackets_are_usual):
            raise _unclear(line)


def _link(row: Tokens, place: int, outward: int) -> Token | None:
    """The token that holds the gap on this side of a place. None at the row's end."""
    later = max(place, place + outward)
    return row[later] if 0 < later < len(row) else None


def _ties(link: Token, outward: int) -> bool:
    unspaced = link.gap is Gap.NONE or bool(_TYING_MARKS.fullmatch(link.marks))
    return unspaced or (outward == 1 and ":" in link.marks)


def _tile_length(row: Tokens, place: int, outward: int) -> int:
    """How many tokens name the tile that starts here. 0 for a joker, its colour, or a range."""
    if row[place].is_joker or len(row[place].numbers) > 1:
        return 0
    inner, beyond = _link(row, place, outward), _link(row, place + outward, outward)
    one_tile = inner and inner.gap <= min(beyond.gap if beyond else Gap.SPACE, Gap.SPACE)
    if one_tile and [row[place].kind, row[place + outward].kind] in TILE_FORMS:
        return 2
    return int(row[place].kind is not Kind.COLOUR)


def _is_lone_bracket(token: Token) -> bool:
    return token.bracketed and len(token.tiles) == 1 and token.text[0] in "([{<"


def _unclear(tokens: Tokens) -> NotationError:
    template = N_(
        "In “{text}” it is unclear whether the joker stands for a tile or lies beside it. "
        "Write a joker as J alone, such as R5 J R7."
    )
    return NotationError(template, text=quoted(tokens))
