"""Two ways to pack tiles into one integer.

A *mask* has one bit for each numbered tile, at its code. A *tally* counts one colour's tiles by
number, in four bits for each number. Counts stay under 8, so the top bit of each four is spare.
"""

from ..jit import part
from ..tile_codes import COLOUR_STRIDE, COLOURS, code_of

MAX_COUNT = 7
ALL_COLOURS = sum(1 << code_of(colour, 0) for colour in range(COLOURS))
"""Shifted left by a number, this is the mask of that number in every colour."""
_SPARE_BITS = 0x0888_8888_8888_8888


@part
def has_colour(mask: int, colour: int) -> bool:
    return mask >> code_of(colour, 0) & (1 << COLOUR_STRIDE) - 1 != 0


@part
def tally_of(count: int, number: int) -> int:
    """A tally with `count` at this number, and nothing else. Tallies can be added."""
    return count << 4 * number


@part
def count_at(tally: int, number: int) -> int:
    return tally >> 4 * number & 0xF


@part
def within(tally: int, limit: int) -> bool:
    """Whether no count exceeds that of `limit`. One that does would borrow its spare bit."""
    return ((limit | _SPARE_BITS) - tally) & _SPARE_BITS == _SPARE_BITS
