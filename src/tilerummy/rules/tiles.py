"""Tiles, and rows of them such as a rack."""

from collections.abc import Iterable
from enum import IntEnum

HIGHEST = 13


class Colour(IntEnum):
    RED = 0
    YELLOW = 1
    BLACK = 2
    BLUE = 3

    @property
    def letter(self) -> str:
        return "RYKB"[self]


class Tile(int):
    """One face. Equal tiles are interchangeable, so a tile has no identity beyond it.

    As an integer it is `16 * colour + number`, or 64 for the joker. So `bytes(tiles)` is a cheap
    key and the solver's input, 0 is free as a separator, and tiles sort by colour, then number.
    """

    __slots__ = ()

    @staticmethod
    def of(colour: int, number: int) -> "Tile":
        return BY_CODE[16 * colour + number]

    @property
    def colour(self) -> Colour:
        """The colour of a numbered tile."""
        return COLOURS[self >> 4]

    @property
    def number(self) -> int:
        """1 to 13, or 0 for the joker."""
        return self & 15

    @property
    def is_joker(self) -> bool:
        return self == JOKER

    def __repr__(self) -> str:
        return "J" if self == JOKER else f"{self.colour.letter}{self.number}"


COLOURS = tuple(Colour)
JOKER = Tile(64)
NUMBERED = tuple(Tile(16 * c + n) for c in COLOURS for n in range(1, HIGHEST + 1))
FACES = (*NUMBERED, JOKER)
BY_CODE = {int(tile): tile for tile in FACES}
BY_NAME = {str(tile): tile for tile in FACES}


class Tiles(tuple[Tile, ...]):
    """Tiles in some order. `str` gives the notation."""

    __slots__ = ()

    def without(self, others: Iterable[Tile]) -> "Tiles":
        """These tiles less one copy of each of `others`, where there is one to take."""
        left = list(self)
        for tile in others:
            if tile in left:
                left.remove(tile)
        return Tiles(left)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"
