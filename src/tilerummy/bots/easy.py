"""The beginner: new melds from the rack and tiles added to an end, but never a cut."""

from functools import cache
from random import Random

from ..rules import JOKER, Meld, Rules, SeatView, Table, Tile, Tiles
from ..rules.bitsets import bitset
from ..rules.melds import meld_from_code
from ..rules.shapes import MeldShapes, meld_shapes
from ..rules.successors import is_locked
from .additions import additions
from .base import Player, opening_tiles
from .partners import loneliest

OVERLOOKS = 1 / 3
"""The share of turns on which it sees only its own rack."""


class Easy(Player):
    def play(self, view: SeatView) -> Table | None:
        rules, rack, opened = view.rules, view.rack, view.position.opened
        shapes = meld_shapes(rules)
        new: list[Meld] = []
        if not opened:
            new = _rack_melds(opening_tiles(view), shapes)
            counted = new[:1] if rules.opening == "one-meld" else new
            if sum(meld.value for meld in counted) < rules.points_to_open:
                return None
        new += _rack_melds(rack.without(Table(new).tiles), shapes)
        table = list(view.table)
        if (opened or rules.table_on_opening) and self._looks_at_table(view):
            for tile in sorted(rack.without(Table(new).tiles)):
                _add(tile, table, rules)
        after = Table(table + new)
        return None if after == view.table else after

    def discard(self, view: SeatView) -> Tile:
        return loneliest(view)

    def take(self, view: SeatView, tile: Tile) -> bool:
        """It takes a joker, a tile that fits on an end, and one that makes a new meld."""
        if tile in view.rack and tile != JOKER:
            return False
        fits = view.position.opened and _add(tile, list(view.table), view.rules)
        shapes = meld_shapes(view.rules)
        before, after = (
            Table(_rack_melds(rack, shapes)).tiles
            for rack in (view.rack, Tiles((*view.rack, tile)))
        )
        # If a tile must be thrown before the meld can go down, there has to be one to spare.
        survives = view.rules.draw == "first" or len(after) <= len(view.rack)
        return tile == JOKER or fits or (len(after) > len(before) and survives)

    def _looks_at_table(self, view: SeatView) -> bool:
        pool = sum(view.stack_sizes)
        return not pool or Random(f"{self.seed}/{pool}/{view.rack}").random() > OVERLOOKS


@cache
def _highest_first(shapes: MeldShapes) -> list[tuple[int, Tiles]]:
    """Each shape's faces, as a bit mask and as tiles."""
    by_value = sorted(shapes.all, key=lambda shape: -shape.value)
    return [(bitset(shape.faces), shape.faces) for shape in by_value]


def _rack_melds(rack: Tiles, shapes: MeldShapes) -> list[Meld]:
    """The most valuable meld of the rack, then that of the rest, and so on."""
    melds = []
    while meld := _highest_meld(rack, shapes):
        melds.append(meld)
        rack = rack.without(meld)
    return melds


def _highest_meld(rack: Tiles, shapes: MeldShapes) -> Meld | None:
    """The most valuable meld that can be made from this rack alone."""
    lacking, jokers = ~bitset(rack), rack.count(JOKER)
    for mask, faces in _highest_first(shapes):
        if (mask & lacking).bit_count() <= min(jokers, len(faces) - 1):
            return meld_from_code(bytes(face if face in rack else JOKER for face in faces), shapes)
    return None


def _add(tile: Tile, table: list[Meld], rules: Rules) -> bool:
    """Put the tile at an end of the first meld that takes it. Returns whether one did."""
    for place, meld in enumerate(table):
        if longer := additions(meld, meld_shapes(rules), is_locked(meld, rules)).get(tile):
            table[place] = longer
            return True
    return False
