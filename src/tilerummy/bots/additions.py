"""The simplest play on the table: one tile added to an end of a meld."""

from functools import lru_cache

from ..rules import JOKER, Meld, Tile, read_meld
from ..rules.shapes import MeldShapes


@lru_cache(maxsize=1 << 13)
def additions(meld: Meld, shapes: MeldShapes) -> dict[Tile, Meld]:
    """Each tile that fits on an end of the meld as it lies, and the meld that results."""
    holding = shapes.holding[min(meld)]  # Jokers sort last, so this is a numbered tile.
    faces = {face for shape in holding if len(shape.faces) == len(meld) + 1 for face in shape.faces}
    rows = (
        (tile, row) for tile in (*sorted(faces), JOKER) for row in ((tile, *meld), (*meld, tile))
    )
    return {tile: longer for tile, row in rows if (longer := read_meld(row)) and longer == row}
