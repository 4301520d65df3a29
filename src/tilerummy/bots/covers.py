"""The best ways to cover parts of a rack with pieces, worked out once for each part.

A part is a set of rack tiles, with the bits of the table melds' parts that are still unused.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..solver import jit
from .counting import Floats, Ints, lowest, ones, share
from .pieces import OPENING, OUTS, RACK_BITS, SHELF_SIZE, SLOTS, TABLE_ONLY, USES

Rows = NDArray[np.int32]

GAINS = 4
KEY, LEFT, COST, DEAD, FIRST_OUTS = range(5)
"""Columns of `exact`: the part; the fewest tiles, and points, that it must leave on the rack; the
tiles that make up those points; then the draws that would be laid with 0, 1, 2 and 3 more tiles."""

SOON, LATER, POINTS, HOPES = range(4)
"""Columns of `hopes`: the tiles laid in a few draws, and in many, and the points shed by the end,
each counting a waiting piece by the chance that it is completed."""
SOON_DRAWS, LATER_DRAWS = 3, 10


class Covers(NamedTuple):
    shelves: Ints
    credit: Floats
    """What each piece adds to each hope."""
    costs: Ints
    """What each rack tile costs if it is left."""
    wanted: Ints
    """For each slot, the bits that matter to the pieces from there on."""
    rows: Rows
    """A hash table from part to row, with the number of rows in use at the end."""
    exact: Ints
    hopes: Floats
    stack: Ints


@jit.part
def new_covers(shelves: Ints, costs: Ints, unseen: Ints, draws: int, room: int) -> Covers:
    """Space to work out `room` parts, which must be a power of two."""
    credit = np.empty((OPENING + 1, SHELF_SIZE, HOPES), np.float32)
    wanted = np.full(SLOTS + 1, RACK_BITS)
    for shelf in range(OPENING, -1, -1):
        if shelf < SLOTS:
            wanted[shelf] = wanted[shelf + 1]
        for row in range(1, shelves[shelf, 0, 0] + 1):
            uses, outs = shelves[shelf, row, USES], shelves[shelf, row, OUTS]
            wanted[shelf] |= uses
            miss = 1 - share(outs, unseen)
            for hope in range(HOPES):
                worth = cost_of(uses, costs) if hope == POINTS else ones(uses & RACK_BITS)
                credit[shelf, row, hope] = worth * (chance(miss, hope, draws) if outs else 1)
    exact = np.empty((room, FIRST_OUTS + GAINS), np.int64)
    hopes = np.empty((room, HOPES), np.float32)
    # Row 0 is the empty rack. A draw that fits the table by itself is always an out.
    for column in range(FIRST_OUTS + GAINS):
        exact[0, column] = 0
    if shelves[TABLE_ONLY, 0, 0]:
        exact[0, FIRST_OUTS] = shelves[TABLE_ONLY, 1, OUTS]
    for hope in range(HOPES):
        hopes[0, hope] = 0
    rows = np.zeros(2 * room + 1, np.int32)
    stack = np.empty(SLOTS * SHELF_SIZE, np.int64)
    return Covers(shelves, credit, costs, wanted, rows, exact, hopes, stack)


@jit.lean
def is_full(covers: Covers) -> bool:
    return bool(covers.rows[-1] + 1 == len(covers.exact))


@jit.part
def chance(miss: float, hope: int, draws: int) -> float:
    """The chance of at least one hit in the draws that this hope looks ahead."""
    return 1 - miss ** min(draws, SOON_DRAWS if hope == SOON else LATER_DRAWS)


@jit.lean
def cost_of(part: int, costs: Ints) -> int:
    total, part = 0, part & RACK_BITS
    while part:
        total += costs[lowest(part)]
        part &= part - 1
    return total


@jit.part
def cover(covers: Covers, root: int) -> int:
    """The row of `covers.exact` and `covers.hopes` for this part, or -1 if out of room."""
    shelves, credit, costs, wanted, rows, exact, hopes, stack = covers
    found = _find(rows, exact, wanted, root)
    if found >= 0:
        return found
    children = np.empty(SHELF_SIZE, np.int64)
    stack[0], depth = root, 1
    while depth:
        part = stack[depth - 1]
        if _find(rows, exact, wanted, part) >= 0:
            depth -= 1
            continue
        if is_full(covers):
            return -1
        # The lowest tile is either left on the rack (choice 0) or laid in one of its pieces.
        slot, before = lowest(part), depth
        choices = shelves[slot, 0, 0] + 1
        for choice in range(choices):
            uses = shelves[slot, choice, USES] if choice else 1 << slot
            children[choice] = -1
            if part & uses == uses:
                children[choice] = _find(rows, exact, wanted, part ^ uses)
                if children[choice] < 0:
                    stack[depth] = part ^ uses
                    depth += 1
        if depth > before:
            continue

        rows[-1] += 1
        row, rest = rows[-1], children[0]
        key = part & wanted[slot]
        rows[_bucket(rows, exact, key)] = row
        left, cost = exact[rest, LEFT] + 1, exact[rest, COST] + costs[slot]
        dead = exact[rest, DEAD] | 1 << slot
        for hope in range(HOPES):
            hopes[row, hope] = hopes[rest, hope]
        for choice in range(1, choices):
            child = children[choice]
            if child < 0:
                continue
            for hope in range(HOPES):
                hoped = hopes[child, hope] + credit[slot, choice, hope]
                hopes[row, hope] = max(hopes[row, hope], hoped)
            if not shelves[slot, choice, OUTS]:
                left = min(left, exact[child, LEFT])
                if exact[child, COST] < cost:
                    cost, dead = exact[child, COST], exact[child, DEAD]
        exact[row, KEY], exact[row, LEFT], exact[row, COST], exact[row, DEAD] = (
            key,
            left,
            cost,
            dead,
        )

        for gain in range(GAINS):
            exact[row, FIRST_OUTS + gain] = 0
        for choice in range(choices):
            child = children[choice]
            if child < 0:
                continue
            behind = exact[child, LEFT] + (choice == 0) - left
            if choice and shelves[slot, choice, OUTS]:
                for gain in range(min(GAINS, 1 - behind)):
                    exact[row, FIRST_OUTS + gain] |= shelves[slot, choice, OUTS]
            else:
                for gain in range(GAINS - behind):
                    exact[row, FIRST_OUTS + gain] |= exact[child, FIRST_OUTS + gain + behind]
    return _find(rows, exact, wanted, root)


@jit.lean
def _find(rows: Rows, exact: Ints, wanted: Ints, part: int) -> int:
    """The row of this part, or -1 if it has none yet."""
    if not part & RACK_BITS:
        return 0
    row = rows[_bucket(rows, exact, part & wanted[lowest(part)])]
    return row if row else -1


@jit.lean
def _bucket(rows: Rows, exact: Ints, key: int) -> int:
    last = len(rows) - 2
    bucket = key * 0x2545F4914F6CDD1D >> 40 & last
    while rows[bucket] and exact[rows[bucket], KEY] != key:
        bucket = bucket + 1 & last
    return bucket
