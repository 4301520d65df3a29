"""The beginner: new melds from the rack and tiles added to an end, but never a cut."""

from functools import cache
from random import Random

from ..rules import JOKER, Meld, SeatView, Table, Tile, Tiles
from ..rules.bitsets import bitset
from ..rules.melds import meld_from_code
from ..rules.shapes import MeldShapes, meld_shapes
from .additions import additions
from .base import Player
from .partners import loneliest

OVERLOOKS = 1 / 3
"""The share of turns on which it sees only its own rack."""


class Easy(Player):
    def play(self, view: SeatView) -> Table | None:
        rules, rack, opened = view.rules, view.rack, view.position.opened
        shapes = meld_shapes(rules)
        new: list[Meld] = []
        while meld := _highest_meld(rack, shapes):
            new.append(meld)
            rack = rack.without(meld)
        if not opened:
            counted = new[:1] if rules.opening == "one-meld" else new
            if not new or sum(meld.value for meld in counted) < rules.opening_minimum:
                return None
        table = list(view.table)
        if (opened or rules.table_on_opening) and self._looks_at_table(view):
            for tile in sorted(rack):
                _add(tile, table, shapes)
        after = Table(table + new)
        return None if after == view.table else after

    def discard(self, view: SeatView) -> Tile:
        return loneliest(view)

    def _looks_at_table(self, view: SeatView) -> bool:
        pool = sum(view.stack_sizes)
        return not pool or Random(f"{self.seed}/{pool}/{view.rack}").random() > OVERLOOKS


@cache
def _highest_first(shapes: MeldShapes) -> list[tuple[int, Tiles]]:
    """Each shape's faces, as a bit mask and as tiles."""
    by_value = sorted(shapes.all, key=lambda shape: -shape.value)
    return [(bitset(shape.faces), shape.faces) for shape in by_value]


def _highest_meld(rack: Tiles, shapes: MeldShapes) -> Meld | None:
    """The most valuable meld that can be made from this rack alone."""
    lacking, jokers = ~bitset(rack), rack.count(JOKER)
    for mask, faces in _highest_first(shapes):
        if (mask & lacking).bit_count() <= min(jokers, len(faces) - 1):
            return meld_from_code(bytes(face if face in rack else JOKER for face in faces), shapes)
    return None


def _add(tile: Tile, table: list[Meld], shapes: MeldShapes) -> None:
    """Put the tile at an end of the first meld that takes it, if one does."""
    for place, meld in enumerate(table):
        if longer := additions(meld, shapes).get(tile):
            table[place] = longer
            return
