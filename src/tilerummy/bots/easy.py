"""The beginner: whole melds from the rack and tiles added to an end, but never a cut."""

from collections.abc import Iterator
from itertools import combinations

from ..rules import JOKER, Colour, Meld, SeatView, Table, Tile, Tiles, read_meld
from ..rules.tiles import HIGHEST
from .partners import loneliest
from .turn import Player


class Easy(Player):
    def play(self, view: SeatView) -> Table | None:
        rules, rack, opened = view.rules, view.rack, view.position.opened
        new: list[Meld] = []
        while meld := max(_melds_in(rack), key=lambda meld: meld.value, default=None):
            new.append(meld)
            rack = rack.without(meld)
        if not opened:
            counted = new[:1] if rules.opening == "one-meld" else new
            if not new or sum(meld.value for meld in counted) < rules.opening_minimum:
                return None
        table = list(view.table)
        if opened or rules.table_on_opening:
            for tile in sorted(rack):
                _add(tile, table)
        after = Table(table + new)
        return None if after == view.table else after

    def discard(self, view: SeatView) -> Tile:
        return loneliest(view)


def _melds_in(rack: Tiles) -> Iterator[Meld]:
    """The melds that can be made from this rack alone."""
    faces, jokers = set(rack), rack.count(JOKER)
    for shape in _SHAPES:
        if len(shape - faces) <= jokers:
            meld = read_meld(tile if tile in faces else JOKER for tile in sorted(shape))
            if meld:
                yield meld


def _add(tile: Tile, table: list[Meld]) -> None:
    """Put the tile at an end of the first meld that takes it, if one does."""
    for place, old in enumerate(table):
        for row in ((*old, tile), (tile, *old)):
            if (meld := read_meld(row)) is not None and meld == row:
                table[place] = meld
                return


_SHAPES = [
    frozenset(Tile.of(colour, number) for number in range(low, high + 1))
    for colour in Colour
    for low in range(1, HIGHEST + 1)
    for high in range(low + 2, HIGHEST + 1)
] + [
    frozenset(Tile.of(colour, number) for colour in colours)
    for number in range(1, HIGHEST + 1)
    for size in (3, 4)
    for colours in combinations(Colour, size)
]
