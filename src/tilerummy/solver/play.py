"""What the solver returns."""

from dataclasses import dataclass

from ..rules import Table, Tiles


@dataclass(frozen=True, slots=True)
class Play:
    tiles: Tiles
    """The rack tiles laid, sorted."""
    points: int
    """What they would have cost on the rack."""
    table: Table
    """The whole table afterwards."""
