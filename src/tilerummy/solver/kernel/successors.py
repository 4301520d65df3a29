"""The ways in which an old meld can live on, for the keep-three rule and for tidiness."""

from ...rules.shapes import LONGEST_GROUP, SHORTEST_MELD
from ...rules.successors import KEEP
from ..jit import part
from ..tile_codes import HIGHEST, JOKER, bit_count, code_of
from .bits import ALL_COLOURS, count_at, tally_of
from .workspace import GROUP, MAX_SUCCESSORS, SHIFTED, OldMeld, Workspace


@part
def _keeps_enough(old: OldMeld, mask: int, jokers: int, whole: bool) -> bool:
    """Whether these tiles hold three of `old`, or the `whole` of it with no joker replaced."""
    replaced = 0 if whole else bit_count(mask & old.stands_for)
    kept = bit_count(mask & old.own) + min(old.jokers, jokers + replaced)
    return kept >= (old.size if whole else KEEP)


@part
def _add(ws: Workspace, colour: int, start: int, mask: int, size: int, cost: int) -> None:
    ws.successor_count = min(ws.successor_count + 1, MAX_SUCCESSORS)  # `best_play` checks for this.
    added = ws.successors[ws.successor_count - 1]
    added.colour, added.mask, added.size, added.cost = colour, mask, size, cost
    added.jokers = size - bit_count(mask)
    added.tile_tally = added.joker_tally = 0
    for number in range(start, start if colour == GROUP else start + size):
        if mask >> code_of(colour, number) & 1:
            added.tile_tally += tally_of(1, number)
        else:
            added.joker_tally += tally_of(1, number)


@part
def list_groups(ws: Workspace, old: OldMeld, number: int, whole: bool, cost: int) -> None:
    """List the groups of this number that hold three tiles of `old`, or the `whole` of it."""
    mask = on_hand = ws.present & ALL_COLOURS << number
    if not _keeps_enough(old, on_hand, old.jokers, whole):
        return
    while mask:
        numbered = bit_count(mask)
        # Take the fewest jokers that will do. A spare one can fill the fourth place at the end.
        longest = min(LONGEST_GROUP, numbered + ws.count[JOKER])
        for size in range(max(SHORTEST_MELD, numbered), longest + 1):
            if _keeps_enough(old, mask, size - numbered, whole):
                _add(ws, GROUP, number, mask, size, SHIFTED if whole and not old.is_group else cost)
                break
        mask = (mask - 1) & on_hand  # The next subset.


@part
def list_stretches(
    ws: Workspace, old: OldMeld, colour: int, start: int, whole: bool, cost: int
) -> None:
    """List the stretches from `start` that keep enough of `old`, and would not if shorter.

    Each grows by one place at a time, with a numbered tile or a joker in that place.
    """
    first = 1 << code_of(colour, start)
    onward = (1 << code_of(colour, HIGHEST + 1)) - first
    # No joker need stand for one of the meld's own tiles, as the two could change places.
    # The exception is a tile that another meld may need, to count in place of its joker.
    never_joker = old.own & ~ws.replacements
    # The first tile must count as one of the old meld's, or the stretch could start later.
    depth = 0
    if old.jokers and not first & never_joker:
        depth = _push(ws, depth, 0, 1)
    counts_as_kept = first & (old.own | old.stands_for) or old.jokers >= KEEP
    if counts_as_kept and count_at(ws.stock[colour], start):
        depth = _push(ws, depth, first, 1)
    while depth:
        depth -= 1
        mask, size = ws.partial_masks[depth], ws.partial_sizes[depth]
        jokers, following = size - bit_count(mask), first << size
        if mask and _keeps_enough(old, mask, jokers, whole):
            rest, rest_jokers = mask & ~first, jokers - (not mask & first)
            if not rest or not _keeps_enough(old, rest, rest_jokers, whole):
                moved = mask != old.own or following - first != old.own | old.stands_for
                _add(ws, colour, start, mask, size, SHIFTED if whole and moved else cost)
        elif following & onward:
            if not _keeps_enough(old, mask | onward & -following, old.jokers, whole):
                continue  # Not even every tile up to 13 would do.
            if jokers < ws.count[JOKER] and not following & never_joker:
                depth = _push(ws, depth, mask, size + 1)
            if count_at(ws.stock[colour], start + size):
                depth = _push(ws, depth, mask | following, size + 1)


@part
def _push(ws: Workspace, depth: int, mask: int, size: int) -> int:
    ws.partial_masks[depth], ws.partial_sizes[depth] = mask, size
    return depth + 1
