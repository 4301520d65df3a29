"""The ways in which an old meld can live on: for keep-three, locked jokers and tidiness.

A stretch is usually *open*: the sweep may add tiles at both its ends. Where that could make a row
that the referee refuses, each whole run that holds the stretch is listed instead, as *sealed*.
"""

from ...rules.shapes import LONGEST_GROUP, LONGEST_RUN, SHORTEST_MELD
from ...rules.successors import KEEP
from ..jit import part
from ..tile_codes import HIGHEST, JOKER, bit_count, code_of, lowest_bit, number_of
from .bits import ALL_COLOURS, count_at, tally_of
from .workspace import AFTER_13, GROUP, MAX_SUCCESSORS, SHIFTED, OldMeld, Successor, Workspace

_TWELVES = ALL_COLOURS << HIGHEST - 1


@part
def note_lead_in(ws: Workspace, old: OldMeld) -> None:
    """Note whether a meld may have successors that are more than their shortest stretch."""
    old.lead_in, jokers = 0, ws.count[JOKER]
    # `J R12 J` is a run, but with a third joker at either end it is worth more as a group.
    lone_twelve = old.size == SHORTEST_MELD and old.own & ~_TWELVES == 0 and not old.is_group
    old.misreads = old.locked and lone_twelve and jokers > old.jokers
    if old.misreads:
        old.lead_in = HIGHEST - 2
    elif ws.last_place == AFTER_13 and (old.jokers > 1 or not old.is_group):
        # A stretch that spans the run reaches near both ends, with the meld's tiles or with jokers.
        reach, tiles = max(SHORTEST_MELD - 1, jokers) + 1, old.own | old.stands_for
        near_start = ALL_COLOURS * ((1 << reach) - 1) << 1
        near_end = near_start << AFTER_13 - reach
        if (tiles & near_start != 0) + (tiles & near_end != 0) + old.jokers >= 2:
            old.lead_in = reach


@part
def _kept(old: OldMeld, mask: int, jokers: int, whole: bool) -> int:
    """How many of these tiles count as those of `old`. In a `whole` meld no joker is replaced."""
    replaced = 0 if whole else bit_count(mask & old.stands_for)
    return bit_count(mask & old.own) + min(old.jokers, jokers + replaced)


@part
def _keeps_enough(old: OldMeld, mask: int, jokers: int, whole: bool) -> bool:
    return _kept(old, mask, jokers, whole) >= (old.size if whole or old.locked else KEEP)


@part
def _succeeds(old: OldMeld, mask: int, places: int, whole: bool) -> bool:
    """Whether a stretch will do as a successor. It has jokers in the `places` that `mask` lacks."""
    mask &= places
    numbered, size = bit_count(mask), bit_count(places)
    if old.locked and old.places & ~places:
        return False
    if old.misreads and numbered == 1 and size <= LONGEST_GROUP:
        return False
    return numbered > 0 and _keeps_enough(old, mask, size - numbered, whole)


@part
def add_successor(
    ws: Workspace, colour: int, start: int, mask: int, size: int, cost: int, sealed: bool
) -> Successor:
    ws.successor_count = min(ws.successor_count + 1, MAX_SUCCESSORS)  # `best_play` checks for this.
    added = ws.successors[ws.successor_count - 1]
    added.colour, added.mask, added.size, added.cost = colour, mask, size, cost
    added.jokers, added.sealed = size - bit_count(mask), sealed
    added.tile_tally = added.joker_tally = 0
    for number in range(start, start if colour == GROUP else start + size):
        if mask >> code_of(colour, number) & 1:
            added.tile_tally += tally_of(1, number)
        else:
            added.joker_tally += tally_of(1, number)
    return added


@part
def list_groups(ws: Workspace, old: OldMeld, number: int, whole: bool, cost: int) -> None:
    """List the groups of this number that keep enough of `old`, or the `whole` of it."""
    mask = on_hand = ws.present & ALL_COLOURS << number
    if not _keeps_enough(old, on_hand, old.jokers, whole):
        return
    cost = SHIFTED if whole and not old.is_group else cost
    while mask:
        numbered = bit_count(mask)
        # Take the fewest jokers that will do. A spare one can fill the fourth place at the end.
        longest = min(LONGEST_GROUP, numbered + ws.count[JOKER])
        for size in range(max(SHORTEST_MELD, numbered), longest + 1):
            if _keeps_enough(old, mask, size - numbered, whole):
                add_successor(ws, GROUP, number, mask, size, cost, False)
                break
        mask = (mask - 1) & on_hand  # The next subset.


@part
def list_stretches(
    ws: Workspace, old: OldMeld, colour: int, start: int, whole: bool, cost: int
) -> None:
    """List the stretches from `start` that succeed `old`, and are sealed or would not if shorter.

    Each grows by one place at a time, with a numbered tile or a joker in that place.
    """
    first = 1 << code_of(colour, start)
    if old.locked and (old.places & first - 1 or not (whole or old.places & first or old.lead_in)):
        return
    if old.misreads and start == old.lead_in:
        add_successor(ws, colour, start, old.own, old.size, cost, True)
    # A run of all 13 numbers has the same tiles whether its 1 is first or last. One way is enough.
    usual_start = 2 if old.places & ALL_COLOURS << AFTER_13 else 1
    longest = min(LONGEST_RUN - (start != usual_start), ws.last_place + 1 - start)
    reach = first * ((1 << longest) - 1)
    if not _keeps_enough(old, reach, old.jokers, whole):
        return
    # No joker need stand for one of the meld's own tiles, as the two could change places.
    # The exception is a tile that another meld may need, to count in place of its joker.
    never_joker = old.own & ~ws.replacements
    depth = _push(ws, 0, 0, 0)
    while depth:
        depth -= 1
        mask, size = ws.partial_masks[depth], ws.partial_sizes[depth]
        jokers, following = size - bit_count(mask), first << size
        places = following - first
        if _succeeds(old, mask, places, whole):
            core = places
            while _succeeds(old, mask, core & core - 1, whole):
                core &= core - 1
            sealed = _spans_the_run(ws, mask, core)
            if sealed or core == places:
                moved = mask & old.places != old.own & old.places or core != old.places
                add_successor(
                    ws, colour, start, mask, size, SHIFTED if whole and moved else cost, sealed
                )
            if not sealed:
                continue
        # The first tile must count as one of the old meld's, or the stretch could start later.
        idle = size and not _kept(old, mask, jokers, False) and old.jokers < KEEP
        if size == longest or (idle and start + size > old.lead_in):
            continue
        if not _keeps_enough(old, mask | reach & -following, old.jokers, whole):
            continue  # Not even every tile within reach would do.
        if jokers < ws.count[JOKER] and not following & never_joker:
            depth = _push(ws, depth, mask, size + 1)
        if count_at(ws.stock[colour], start + size):
            depth = _push(ws, depth, mask | following, size + 1)


@part
def _spans_the_run(ws: Workspace, mask: int, places: int) -> bool:
    """Whether a run from 1 to the 1 after 13 might have no meld to spare outside this stretch.

    The sweep does not count a run's length. It may make one of 14 tiles, for `rebuild` to cut.
    """
    outside = AFTER_13 - bit_count(places)
    before = number_of(lowest_bit(places)) - 1
    too_few = max(before, outside - before) < SHORTEST_MELD
    all_jokers = outside <= ws.count[JOKER] - bit_count(places & ~mask)
    return ws.last_place == AFTER_13 and (too_few or all_jokers)


@part
def _push(ws: Workspace, depth: int, mask: int, size: int) -> int:
    ws.partial_masks[depth], ws.partial_sizes[depth] = mask, size
    return depth + 1
