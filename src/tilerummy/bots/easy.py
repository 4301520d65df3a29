"""The beginner: whole melds from the rack and tiles added to an end, but never a cut."""

from random import Random

from ..rules import JOKER, Meld, SeatView, Table, Tile, Tiles, read_meld
from .offers import additions
from .partners import loneliest
from .shapes import SHAPES
from .turn import Player

OVERLOOKS = 1 / 3
"""The share of turns on which it sees only its own rack."""

_HIGHEST_FIRST = [
    (sum(1 << tile for tile in shape), shape)
    for shape in sorted(SHAPES, key=lambda shape: -sum(tile.number for tile in shape))
]


class Easy(Player):
    def play(self, view: SeatView) -> Table | None:
        rules, rack, opened = view.rules, view.rack, view.position.opened
        new: list[Meld] = []
        while meld := _highest_meld(rack):
            new.append(meld)
            rack = rack.without(meld)
        if not opened:
            counted = new[:1] if rules.opening == "one-meld" else new
            if not new or sum(meld.value for meld in counted) < rules.opening_minimum:
                return None
        table = list(view.table)
        if (opened or rules.table_on_opening) and self._looks_at_table(view):
            for tile in sorted(rack):
                _add(tile, table)
        after = Table(table + new)
        return None if after == view.table else after

    def discard(self, view: SeatView) -> Tile:
        return loneliest(view)

    def _looks_at_table(self, view: SeatView) -> bool:
        pool = sum(view.stack_sizes)
        return not pool or Random(f"{self.seed}/{pool}/{view.rack}").random() > OVERLOOKS


def _highest_meld(rack: Tiles) -> Meld | None:
    """The most valuable meld that can be made from this rack alone."""
    lacking, jokers = ~sum(1 << tile for tile in set(rack)), rack.count(JOKER)
    for faces, shape in _HIGHEST_FIRST:
        if (faces & lacking).bit_count() <= min(jokers, len(shape) - 1):
            return read_meld(tile if tile in rack else JOKER for tile in shape)
    return None


def _add(tile: Tile, table: list[Meld]) -> None:
    """Put the tile at an end of the first meld that takes it, if one does."""
    for place, meld in enumerate(table):
        if longer := additions(meld).get(tile):
            table[place] = longer
            return
