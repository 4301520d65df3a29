"""What a player can do on their turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from .tiles import Tile


@dataclass(frozen=True, slots=True)
class Lay:
    """Make a play: the whole table as it should be afterwards."""

    table: Sequence[Sequence[Tile]]


@dataclass(frozen=True, slots=True)
class Draw:
    """Take the top tile of a stack, counted from 0."""

    stack: int


@dataclass(frozen=True, slots=True)
class Discard:
    tile: Tile


@dataclass(frozen=True, slots=True)
class Pass:
    """End a turn with no play, when the pool is empty."""


Action = Lay | Draw | Discard | Pass
