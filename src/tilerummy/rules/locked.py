"""Locked jokers: where a meld that holds a joker still lies whole after a play."""

from .melds import Meld
from .tiles import JOKER


def whole_within(old: Meld, row: Meld) -> tuple[int, int] | None:
    """The start and end of the part of `row` that is all of `old`, if there is one.

    The numbered tiles are there, and each joker's place holds a joker or a tile that it stood for.
    """
    if row.kind != old.kind or len(row) < len(old) or set(old).difference(row, [JOKER]):
        return None
    if old.kind == "group":
        # Whatever else a group holds is a joker, or a colour that the old one lacked.
        return 0, len(row)
    first = next(place for place, tile in enumerate(old) if tile != JOKER)
    start = row.index(old[first]) - first
    part = row[max(start, 0) : start + len(old)]
    # Two runs with a tile in the same place stand for the same tiles. The one exception is a 1,
    # which may be first or last: but then the part sticks out of the row, and is too short.
    in_place = len(part) == len(old) and all(
        was in (JOKER, now) for was, now in zip(old, part, strict=True)
    )
    return (start, start + len(old)) if in_place else None
