"""Two ways to pack tiles into one integer.

A *mask* has one bit for each numbered tile, at its code. A *tally* counts one colour's tiles by
number, in four bits for each number. Counts stay under 8, so the top bit of each four is spare.
"""

from ..jit import part
from ..tile_codes import COLOUR_STRIDE, COLOURS, HIGHEST, code_of

MAX_COUNT = 7
ALL_COLOURS = sum(1 << code_of(colour, 0) for colour in range(COLOURS))
"""Shifted left by a number, this is the mask of that number in every colour."""
ALL_NUMBERS = (1 << HIGHEST) - 1 << 1
"""The mask of the first colour's tiles."""
_SPARE_BITS = 0x0888_8888_8888_8888
_LOW_BITS = _SPARE_BITS >> 3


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
def one_of_each(tally: int) -> int:
    """A tally with 1 wherever this one has from 1 to 3."""
    return (tally | tally >> 1) & _LOW_BITS


@part
def within(tally: int, limit: int) -> bool:
    """Whether no count exceeds that of `limit`. One that does would borrow its spare bit."""
    return ((limit | _SPARE_BITS) - tally) & _SPARE_BITS == _SPARE_BITS
