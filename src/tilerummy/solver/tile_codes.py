"""Tiles as plain integers, for compiled code and the Python around it. This loads Numba.

A tile's *code* is the integer that a `Tile` is. A *mask* is a set of numbered tiles as one 64-bit
integer, with the bit at each of their codes set.
"""

from ..rules import tiles
from .jit import part

COLOURS = len(tiles.COLOURS)
HIGHEST = tiles.HIGHEST
JOKER = int(tiles.JOKER)
CODES = JOKER + 1
"""The length of an array that is indexed by code."""
COLOUR_STRIDE = tiles.Tile.of(1, 1) - tiles.Tile.of(0, 1)
"""From a tile's code to that of the same number in the next colour. It is a power of two."""

_NUMBER_BITS = COLOUR_STRIDE.bit_length() - 1


@part
def code_of(colour: int, number: int) -> int:
    return COLOUR_STRIDE * colour + number


@part
def colour_of(code: int) -> int:
    """The colour of a numbered tile."""
    return code >> _NUMBER_BITS


@part
def number_of(code: int) -> int:
    """1 to 13, or 0 for the joker."""
    return code & COLOUR_STRIDE - 1


@part
def points_of(code: int, joker_points: int) -> int:
    return joker_points if code == JOKER else number_of(code)


@part
def bit_count(bits: int) -> int:
    """`int.bit_count`, which Numba lacks. The loop compiles to one instruction."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@part
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return bit_count((bits & -bits) - 1)
