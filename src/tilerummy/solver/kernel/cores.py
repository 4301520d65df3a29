"""The ways in which an old meld can live on, for the keep-three rule and for tidiness."""

from ..jit import part
from .layout import (
    COLOURS,
    GROUP,
    HIGHEST,
    JOKER,
    SHIFTED,
    Record,
    at,
    bit_count,
)

KEEP = 3
ONE_OF_EACH_COLOUR = 0x0001_0001_0001_0001


@part
def _kept(old: Record, tiles: int, jokers: int, whole: bool) -> int:
    """How many tiles of `old` these hold. To keep it `whole`, nothing may replace a joker."""
    replaced = 0 if whole else bit_count(tiles & old.stands_for)
    return bit_count(tiles & old.own) + min(old.jokers, jokers + replaced)


@part
def _add(desk: Record, colour: int, tiles: int, size: int, cost: int) -> Record:
    core = desk.cores[desk.core_count]
    desk.core_count += 1
    core.colour, core.tiles, core.size, core.cost = colour, tiles, size, cost
    core.jokers = size - bit_count(tiles)
    core.real = core.wild = 0
    return core


@part
def add_groups(desk: Record, old: Record, number: int, whole: bool, cost: int) -> None:
    """List the groups of this number that hold three tiles of `old`, or the `whole` of it."""
    needed = old.size if whole else KEEP
    on_hand = desk.present & ONE_OF_EACH_COLOUR << number
    if _kept(old, on_hand, old.jokers, whole) < needed:
        return
    tiles = on_hand
    while tiles:
        numbered = bit_count(tiles)
        # The fewest jokers that will do. A spare one finds the fourth place by itself.
        for size in range(max(3, numbered), min(COLOURS, numbered + desk.count[JOKER]) + 1):
            if _kept(old, tiles, size - numbered, whole) >= needed:
                _add(desk, GROUP, tiles, size, SHIFTED if whole and not old.is_group else cost)
                break
        tiles = (tiles - 1) & on_hand


@part
def add_stretches(
    desk: Record, old: Record, colour: int, start: int, whole: bool, cost: int
) -> None:
    """List the shortest stretches from `start` with three tiles of `old`, or the `whole`."""
    needed = old.size if whole else KEEP
    first = 1 << 16 * colour + start
    onward = (1 << 16 * colour + HIGHEST + 1) - first
    # A joker in the place of one of the meld's own tiles may as well change places with it,
    # unless another meld needs that tile to count for a joker.
    secure = old.own & ~desk.replacements
    # A joker first is one of the old meld's own. So is a numbered tile, or it would be idle.
    depth = 0
    if old.jokers and not first & secure:
        depth = _push(desk, depth, 0, 1)
    if at(desk.stock[colour], start) and (first & (old.own | old.stands_for) or old.jokers >= KEEP):
        depth = _push(desk, depth, first, 1)
    while depth:
        depth -= 1
        tiles, size = desk.trail[depth], desk.trail_sizes[depth]
        jokers, following = size - bit_count(tiles), first << size
        if tiles and _kept(old, tiles, jokers, whole) >= needed:
            rest, rest_jokers = tiles & ~first, jokers - (not tiles & first)
            if not rest or _kept(old, rest, rest_jokers, whole) < needed:
                moved = tiles != old.own or following - first != old.own | old.stands_for
                _add_stretch(desk, colour, start, tiles, size, SHIFTED if whole and moved else cost)
        elif following & onward:
            if _kept(old, tiles | onward & -following, old.jokers, whole) < needed:
                continue
            if jokers < desk.count[JOKER] and not following & secure:
                depth = _push(desk, depth, tiles, size + 1)
            if at(desk.stock[colour], start + size):
                depth = _push(desk, depth, tiles | following, size + 1)


@part
def _push(desk: Record, depth: int, tiles: int, size: int) -> int:
    """Put a stretch under way on the trail, a stack."""
    desk.trail[depth], desk.trail_sizes[depth] = tiles, size
    return depth + 1


@part
def _add_stretch(desk: Record, colour: int, start: int, tiles: int, size: int, cost: int) -> None:
    core = _add(desk, colour, tiles, size, cost)
    for number in range(start, start + size):
        if tiles >> 16 * colour + number & 1:
            core.real += 1 << 4 * number
        else:
            core.wild += 1 << 4 * number
