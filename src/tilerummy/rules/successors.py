"""The keep-three rule: each old meld needs a successor of its own among the new rows.

Every place on the new table is one bit. A meld's possible successors are bit masks (a whole
group, or a stretch of a run), and the rule holds if each meld can have one with no overlap.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from itertools import accumulate
from operator import or_

from .melds import Meld
from .tiles import HIGHEST, JOKER, Tile, Tiles

KEEP = 3


def kept(old: Meld, row: Sequence[Tile]) -> Tiles:
    """The tiles of `row` that count as tiles of `old`, a joker's replacement included."""
    own = [tile for tile in dict.fromkeys(row) if tile != JOKER and tile in old]
    for_jokers = [tile for tile in row if tile == JOKER or tile in old.stands_for]
    return Tiles(own + for_jokers[: old.count(JOKER)])


def orphans(
    before: Sequence[Meld], after: Sequence[Tiles], reserved: Collection[int] = ()
) -> list[Meld]:
    """The old melds left with no successor. Rows at the `reserved` places cannot be one."""
    rows = [row for place, row in enumerate(after) if place not in reserved]
    # Most melds are untouched, and it nearly always works to let those succeed themselves.
    changed, spare = [], list(rows)
    for old in before:
        if old in spare:
            spare.remove(old)
        else:
            changed.append(old)
    if not _unmatched(changed, spare):
        return []
    # Melds are served in order, so the blame falls on one that the player changed.
    return _unmatched(sorted(before, key=lambda old: old in changed), rows)


def _unmatched(olds: Sequence[Meld], rows: Sequence[Tiles]) -> list[Meld]:
    offsets = list(accumulate(map(len, rows), initial=0))
    served: list[list[int]] = []
    left_out = []
    for old in olds:
        options = [
            mask << offset
            for row, offset in zip(rows, offsets, strict=False)
            for mask in _stretches(old, row)
        ]
        if _can_all_choose(_rivals(options, served)):
            served.append(options)
        else:
            left_out.append(old)
    return left_out


def _stretches(old: Meld, row: Tiles) -> Iterator[int]:
    """Masks of the shortest parts of `row` that could succeed `old`."""
    if (not old.stands_for and set(row).isdisjoint(old)) or len(kept(old, row)) < KEEP:
        return
    if len(row) < 2 * KEEP or len({tile.colour for tile in row if tile != JOKER}) > 1:
        yield (1 << len(row)) - 1
        return
    # Working from the right, a part that is not shorter than the last one found contains it.
    limit = len(row)
    for start in reversed(range(len(row))):
        for end in range(start + KEEP, min(limit, start + HIGHEST) + 1):
            part = row[start:end]
            if part.count(JOKER) < len(part) and len(kept(old, part)) >= KEEP:
                yield (1 << end) - (1 << start)
                limit = end - 1
                break


def _rivals(options: list[int], served: list[list[int]]) -> list[list[int]]:
    """`options`, with those of every meld that competes with it, however indirectly."""
    rivals, others = [options], served
    for rival in rivals:
        reach = reduce(or_, rival, 0)
        rivals += [other for other in others if any(mask & reach for mask in other)]
        others = [other for other in others if not any(mask & reach for mask in other)]
    return rivals


def _can_all_choose(choosers: list[list[int]]) -> bool:
    """Whether each list can give one mask, with no two overlapping."""
    if not choosers:
        return True
    tightest, *rest = sorted(choosers, key=len)
    return any(
        _can_all_choose([[other for other in options if not other & mask] for options in rest])
        for mask in tightest
    )
