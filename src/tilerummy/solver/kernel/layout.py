"""The kernel's data. It all lives in one record, the desk, so that a search allocates nothing.

A *lane* is one colour's counts by number, packed four bits to a number: the count for number n
is `lane >> 4 * n & 15`. Counts stay under 8, which leaves a guard bit for comparing whole lanes.
"""

from typing import Any

import numpy as np

from ..jit import part

Record = Any
"""A NumPy record of one of the types below. Compiled code passes it by reference."""

COLOURS, HIGHEST, JOKER = 4, 13, 64
GUARDS = 0x0888_8888_8888_8888
END_OF_ROW = 255

# A play costs the weight of the tiles that it leaves on the rack and, far below that, its mess.
SHIFTED, BROKEN, WEIGHT_UNIT = 1, 8, 1024
NEVER = 1 << 50

MAX_COPIES, MAX_JOKERS, MAX_MELDS = 3, 4, 160 // 3
MAX_CORES = 1 << 14
MAX_STEPS = HIGHEST * 2 * MAX_MELDS
MAX_FACTS = 1 << 13


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


OLD = _record(
    own=np.int64,  # Its numbered tiles, as one bit for each tile code.
    stands_for=np.int64,  # The tiles that count in place of its jokers, likewise.
    locked=np.int64,  # Those of its own that can never leave its group.
    jokers=np.int64,
    size=np.int64,
    is_group=np.bool_,
)
"""A meld that was on the table at the start of the turn."""

CORE = _record(
    tiles=np.int64,  # Its numbered tiles, as one bit for each tile code.
    real=np.int64,  # In a run, the lane of its numbered tiles,
    wild=np.int64,  # and that of its jokers.
    colour=np.int8,  # GROUP for a group.
    size=np.int8,
    jokers=np.int8,
    cost=np.int8,
)
"""One way for an old meld to live on: a whole group, or a stretch that a run must contain."""
GROUP = -1

STEP = _record(
    kind=np.int8,
    number=np.int8,
    subject=np.int8,  # The old meld or the colour to decide on.
    opens=np.bool_,  # Whether it is the first step of its number.
    last=np.bool_,  # Whether the old meld has no later step.
    first_core=np.int32,
    end_core=np.int32,
    waiting_cost=np.int64,  # For taking none of these cores.
)
"""One decision of the sweep."""
CHOOSE_CORE, SHARE_TILES, CLOSE_GROUPS, FINISH = range(4)

NODE = _record(
    cost=np.int64,  # Of the decisions so far.
    floor=np.int64,  # No play through this node costs less.
    lowest=np.int64,  # The least floor among the children that are done.
    pending=np.int64,  # The old melds that have no core yet, one bit each.
    real=(np.int64, COLOURS),  # Lanes: the numbered tiles promised to the cores of runs,
    wild=(np.int64, COLOURS),  # and the jokers.
    ones=(np.int8, COLOURS),  # Runs outside any core that have one tile so far,
    twos=(np.int8, COLOURS),  # two tiles,
    whole=(np.int8, COLOURS),  # or enough to stop.
    starting=(np.int8, COLOURS),  # Cores of runs that start at this number.
    taken=(np.int8, COLOURS),  # Tiles of this number in the cores of groups.
    jokers=np.int8,  # Neither laid nor promised.
    promised=np.int8,
    homeless=np.int8,  # How many jokers not yet laid exceed the free places on finished melds.
    grouped=np.int8,  # Tiles of this number in new groups,
    groups=np.int8,  # and how many groups they need.
    expanded=np.bool_,
    step=np.int16,  # The next decision.
    parent=np.int32,
    probe=np.int32,  # The root of the probe that it is part of, or 0.
    # The decision that led here, for rebuilding the melds.
    core=np.int16,
    to_groups=np.int8,
    to_runs=np.int8,
    run_jokers=np.int8,
    cuts=np.int8,
)
"""All that the rest of the sweep needs to know about the decisions so far."""

FACT = _record(
    to_come=np.int64,
    real=(np.int64, COLOURS),
    wild=(np.int64, COLOURS),
)
"""A floor under the cost still to come, for a node and for all that are no better placed."""

ROW = _record(
    tiles=np.int64,  # Its numbered tiles, as one bit for each tile code.
    colour=np.int8,  # GROUP for a group.
    start=np.int8,
    size=np.int8,
    core_end=np.int8,  # The number after its core, or 0.
    place=np.int8,  # That of the old meld whose core it has, or the one after the last.
)
"""A meld of the answer. Jokers fill the places that `tiles` does not."""

DESK = _record(
    # The position. Arrays of tiles go by tile code.
    count=(np.int8, JOKER + 1),
    rack=(np.int8, JOKER + 1),
    optional=(np.int8, JOKER + 1),  # The rack tiles that need not be laid.
    weight=(np.int64, JOKER + 1),
    stock=(np.int64, COLOURS),  # Lanes of `count`, less the locked tiles.
    present=np.int64,  # One bit for each numbered tile in `count`.
    replacements=np.int64,  # Likewise for those that count in place of some joker.
    rack_size=np.int64,
    old_count=np.int64,
    olds=(OLD, MAX_MELDS),
    # The search.
    work=np.int64,  # How many more nodes may be visited.
    spent=np.int64,  # How many have been.
    core_count=np.int64,
    step_count=np.int64,
    fact_count=(np.int64, HIGHEST + 1),
    ending_costs=(np.int64, MAX_JOKERS + 1),
    probe_in=(np.int64, HIGHEST + 1),  # By number: how many more failures until the next probe,
    probe_gap=(np.int64, HIGHEST + 1),  # and between probes.
    trail=(np.int64, HIGHEST + 2),
    trail_sizes=(np.int64, HIGHEST + 2),
    # The answer.
    row_count=np.int64,
    rows=(ROW, 2 * MAX_MELDS),
    laid=(np.int8, JOKER + 1),
    answer_size=np.int64,
    answer=(np.uint8, 400),
    roots=(NODE, (1,)),
    path=(NODE, MAX_STEPS),
    steps=(STEP, MAX_STEPS),
    cores=(CORE, MAX_CORES),
    nodes=(NODE, 2 * MAX_CORES),
    # Facts go by number. What a scan reads of them is kept apart, to stay in the cache.
    facts=(FACT, (HIGHEST + 1) * MAX_FACTS),
    shapes=(np.int64, (HIGHEST + 1) * MAX_FACTS),
    pendings=(np.int64, (HIGHEST + 1) * MAX_FACTS),
)


@part
def at(lane: int, number: int) -> int:
    return lane >> 4 * number & 15


@part
def within(lane: int, limit: int) -> bool:
    """Whether no count of `lane` is above that of `limit`."""
    return ((limit | GUARDS) - lane) & GUARDS == GUARDS


@part
def bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
