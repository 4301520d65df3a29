"""Sets of small numbers, such as the places of rows, held as the bits of an integer."""

from collections.abc import Iterable
from functools import reduce
from operator import or_


def bitset(numbers: Iterable[int]) -> int:
    return union(1 << number for number in numbers)


def members(bits: int) -> list[int]:
    return [number for number in range(bits.bit_length()) if bits >> number & 1]


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
