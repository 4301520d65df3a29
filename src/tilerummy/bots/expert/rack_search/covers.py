"""The search's second step: *cover* the rack with placements that do not overlap.

This is dynamic programming over *subsets*: bit masks of the rack slots still to be laid and the
table parts still free. A subset's lowest tile is either deadwood, or laid by one of its placements.
Either choice leaves a smaller subset, and the racks left by different discards share most of those.
"""

from typing import Annotated

from ....solver import jit
from ....solver.structs import Array, Float32, Int32, Int64, Struct
from ....solver.tile_codes import bit_count, lowest_bit
from ..face_sets import Unseen, draw_chance
from .placements import (
    ESTIMATES,
    MAX_PLACEMENTS,
    POINTS_LATER,
    RACK_BITS,
    SLOTS,
    TILES_SOON,
    Placements,
)

SOON_DRAWS, LATER_DRAWS = 3, 10
"""How far the estimates look ahead."""
GAINS = 4
"""Outs are told apart by how much deadwood they save, from no tile to three."""
MAX_COVERS = 1 << 16
"""Enough for every subset of a rack, though not always together with the parts of a table."""
BUCKETS = 2 * MAX_COVERS
NONE = -1


class Cover(Struct):
    """The best that can be done with one subset. Each field is optimised by itself."""

    subset: Int64
    deadwood_tiles: Int64
    deadwood_points: Int64
    deadwood_slots: Int64
    """The tiles that make up those points."""
    outs: Annotated[Array[Int64], GAINS]
    """Entry `k` is the faces that, if drawn, could be laid and save `k` or more of deadwood."""
    expected: Annotated[Array[Float32], ESTIMATES]
    bucket: Int32


class CoverSearch(Struct):
    placements: Placements
    points: Annotated[Array[Int64], SLOTS]
    """What the tile in each slot costs if it is left on the rack."""
    relevant: Annotated[Array[Int64], SLOTS]
    """By lowest slot: the bits of a subset that can still matter. The rest are ignored."""
    count: Int64
    covers: Annotated[Array[Cover], MAX_COVERS]
    """The first is that of no tiles."""
    buckets: Annotated[Array[Int32], BUCKETS]
    """A hash table from a subset to its index in `covers`, with 0 in an empty bucket."""
    # The rest is scratch space.
    stack: Annotated[Array[Int64], SLOTS * (MAX_PLACEMENTS + 1)]
    remainders: Annotated[Array[Int64], MAX_PLACEMENTS]
    """For each placement of the lowest tile: the cover of the rest, or NONE if it does not fit."""


@jit.lean
def start_search(search: CoverSearch, size: int, unseen: Unseen, draws: int) -> None:
    """Begin on a rack of `size` tiles, whose `placements` and `points` are filled in."""
    for index in range(1, search.count):
        search.buckets[search.covers[index].bucket] = 0
    search.count, search.covers[0].outs[0] = 1, search.placements.table_outs
    relevant = RACK_BITS
    for slot in range(size - 1, -1, -1):
        listed = search.placements.by_slot[slot]
        for index in range(listed.count):
            placement = listed.items[index]
            relevant |= placement.uses
            chance = draw_chance(placement.outs, unseen) if placement.outs else 1.0
            for estimate in range(ESTIMATES):
                ahead = min(draws, SOON_DRAWS if estimate == TILES_SOON else LATER_DRAWS)
                completed = 1 - (1 - chance) ** ahead if placement.outs else 1.0
                placement.expected[estimate] = amount(search, placement.uses, estimate) * completed
        search.relevant[slot] = relevant


@jit.lean
def amount(search: CoverSearch, subset: int, estimate: int) -> int:
    """How much the subset's rack tiles come to, in the estimate's unit: tiles or points."""
    total, slots = 0, subset & RACK_BITS
    if estimate != POINTS_LATER:
        return bit_count(slots)
    while slots:
        total += search.points[lowest_bit(slots)]
        slots &= slots - 1
    return total


@jit.lean
def best_cover(search: CoverSearch, root: int) -> int:
    """The index in `covers` for this subset, or NONE if they are full."""
    search.stack[0], depth = root, 1  # A stack, since Numba cannot cache a recursive function.
    while depth and search.count < MAX_COVERS:
        subset = search.stack[depth - 1]
        if _find(search, subset) != NONE:
            depth -= 1
            continue
        slot, waiting = lowest_bit(subset), depth
        listed, skipped = search.placements.by_slot[slot], _find(search, subset ^ 1 << slot)
        if skipped == NONE:
            search.stack[depth] = subset ^ 1 << slot
            depth += 1
        for index in range(listed.count):
            uses = listed.items[index].uses
            fits = subset & uses == uses
            search.remainders[index] = _find(search, subset ^ uses) if fits else NONE
            if fits and search.remainders[index] == NONE:
                search.stack[depth] = subset ^ uses
                depth += 1
        if depth == waiting:  # All the smaller subsets are known.
            _add_cover(search, subset, search.covers[skipped])
    return _find(search, root)


@jit.lean
def _add_cover(search: CoverSearch, subset: int, skipped: Cover) -> None:
    """Take the best of `remainders` and of `skipped`, which leaves the lowest tile unlaid."""
    slot, cover = lowest_bit(subset), search.covers[search.count]
    listed = search.placements.by_slot[slot]
    cover.subset = subset & search.relevant[slot]
    cover.bucket = _bucket(search, cover.subset)
    search.buckets[cover.bucket] = search.count
    search.count += 1

    cover.deadwood_tiles = skipped.deadwood_tiles + 1
    cover.deadwood_points = skipped.deadwood_points + search.points[slot]
    cover.deadwood_slots = skipped.deadwood_slots | 1 << slot
    for estimate in range(ESTIMATES):
        cover.expected[estimate] = skipped.expected[estimate]
    for index in range(listed.count):
        if search.remainders[index] == NONE:
            continue
        placement, rest = listed.items[index], search.covers[search.remainders[index]]
        for estimate in range(ESTIMATES):
            expected = rest.expected[estimate] + placement.expected[estimate]
            cover.expected[estimate] = max(cover.expected[estimate], expected)
        if not placement.outs:
            cover.deadwood_tiles = min(cover.deadwood_tiles, rest.deadwood_tiles)
            if rest.deadwood_points < cover.deadwood_points:
                cover.deadwood_points = rest.deadwood_points
                cover.deadwood_slots = rest.deadwood_slots

    # The draw completes this tile's placement, or one among the rest. A choice that leaves more
    # deadwood than the best one has to make up that loss before it gains anything.
    for gain in range(GAINS):
        needed = gain + skipped.deadwood_tiles + 1 - cover.deadwood_tiles
        cover.outs[gain] = skipped.outs[needed] if needed < GAINS else 0
    for index in range(listed.count):
        if search.remainders[index] == NONE:
            continue
        outs, rest = listed.items[index].outs, search.covers[search.remainders[index]]
        loss = rest.deadwood_tiles - cover.deadwood_tiles
        for gain in range(min(GAINS, 1 - loss) if outs else GAINS - loss):
            cover.outs[gain] |= outs if outs else rest.outs[gain + loss]


@jit.lean
def _find(search: CoverSearch, subset: int) -> int:
    """The index of this subset's cover, or NONE if it has none yet."""
    if not subset & RACK_BITS:
        return 0
    index = search.buckets[_bucket(search, subset & search.relevant[lowest_bit(subset)])]
    return index if index else NONE


@jit.lean
def _bucket(search: CoverSearch, subset: int) -> int:
    """Where the subset is or would go, by multiplicative hashing and linear probing."""
    bucket = subset * 0x2545F4914F6CDD1D >> 40 & BUCKETS - 1
    while search.buckets[bucket] and search.covers[search.buckets[bucket]].subset != subset:
        bucket = bucket + 1 & BUCKETS - 1
    return bucket
