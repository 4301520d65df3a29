"""The simplest play on the table: one tile added to an end of a meld."""

from functools import lru_cache

from ..rules import JOKER, Meld, Tile
from ..rules.locked import whole_within
from ..rules.melds import meld_from_code
from ..rules.shapes import MeldShapes


@lru_cache(maxsize=1 << 13)
def additions(meld: Meld, shapes: MeldShapes, locked: bool = False) -> dict[Tile, Meld]:
    """Each tile that fits on an end of the meld as it lies, and the meld that results.

    A tile can change what the jokers stand for, as `K5` does to `R5 J J`, but not if `locked`.
    """
    holding = shapes.holding.get((min(meld), len(meld) + 1), ())  # Jokers sort last.
    faces = {face for shape in holding for face in shape.faces}
    rows = (
        (tile, row) for tile in (*sorted(faces), JOKER) for row in ((tile, *meld), (*meld, tile))
    )
    read = ((tile, row, meld_from_code(bytes(row), shapes)) for tile, row in rows)
    return {
        tile: longer
        for tile, row, longer in read
        if longer and longer == row and (not locked or whole_within(meld, longer))
    }
