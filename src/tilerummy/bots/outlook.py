"""How a rack stands when every draw is followed by a discard."""

import numpy as np

from ..rules.round import RACK_SIZE
from ..solver import jit
from .counting import FACE, NEAR, WILD, Floats, Ints, ones, share
from .covers import (
    COST,
    DEAD,
    FIRST_OUTS,
    GAINS,
    HOPES,
    LATER,
    LEFT,
    POINTS,
    SOON,
    Covers,
    chance,
    cost_of,
    cover,
    is_full,
    new_covers,
)
from .pieces import (
    OPENING,
    OUTS,
    RACK_BITS,
    SHAPE_SIZE,
    SHAPE_TILES,
    SHAPE_VALUE,
    USES,
    find_pieces,
)

FIGURES = 46
"""The first is the chance that the next draw lets more of the rack be laid."""
CHANCE_SCALE = 4
"""Chances are small, and the critic learns best from figures of about one."""


ROOM, MORE_ROOM = 1 << 12, 1 << 16
"""Limits on the parts searched. The first is usually enough, and quick to set up. The
second is enough for any rack by itself."""


def outlook(
    rack: bytes,
    table: bytes,
    unseen: Ints,
    opening: int,
    joker_penalty: int,
    draws: int,
    throws: bytes,
) -> Floats:
    """A row of figures for the rack less each of `throws`, where 0 stands for no tile.

    `table` and `opening` are as for `find_pieces`, and `draws` is how many this seat has left.
    """
    for offers, room in (table, ROOM), (table, MORE_ROOM), (b"", MORE_ROOM):
        figures = _outlook(rack, offers, unseen, opening, joker_penalty, draws, throws, room)
        if len(figures):
            break
    return figures


@jit.entry
def _outlook(
    rack: bytes,
    table: bytes,
    unseen: Ints,
    opening: int,
    joker_penalty: int,
    draws: int,
    throws: bytes,
    room: int,
) -> Floats:
    """As `outlook`, but with no rows if the search runs out of room."""
    costs = np.empty(len(rack), np.int64)
    for slot in range(len(rack)):
        costs[slot] = joker_penalty if rack[slot] == WILD else rack[slot] % 16
    covers = new_covers(find_pieces(rack, table, opening), costs, unseen, draws, room)
    figures = np.zeros((len(throws), FIGURES), np.float32)
    for index in range(len(throws)):
        part = ~RACK_BITS | (1 << len(rack)) - 1
        for slot in range(len(rack)):
            if rack[slot] == throws[index]:
                part ^= 1 << slot
                break
        _describe(figures[index], covers, part, rack, unseen, opening, draws)
    return figures[:0] if is_full(covers) else figures


@jit.part
def _describe(
    out: Floats, covers: Covers, part: int, rack: bytes, unseen: Ints, opening: int, draws: int
) -> None:
    size, total = ones(part & RACK_BITS), cost_of(part, covers.costs)
    row = cover(covers, part)
    if row < 0:
        return
    free, hoped = covers.exact[row], covers.hopes[row]
    left, cost, outs, hopes, openers = _after_opening(covers, part, opening)

    faces = dead = near = jokers = pairs = twins = highest = 0
    for slot in range(len(rack)):
        tile = rack[slot]
        if part >> slot & 1:
            faces |= FACE[tile]
            jokers += tile == WILD
        if free[DEAD] >> slot & 1:
            pairs += ones(dead & NEAR[tile])
            twins += dead & FACE[tile] != 0
            dead, near = dead | FACE[tile], near | NEAR[tile]
            highest = max(highest, covers.costs[slot])

    can_open = not opening or left < size
    # The divisors only bring each figure near one. `free` and `hoped` ignore the opening.
    values = (
        share(outs[max(left - 1, 0)] if can_open else openers, unseen) * CHANCE_SCALE,
        size / 14,
        total / 100,
        jokers * 1.0,
        (opening > 0) * 1.0,
        can_open * 1.0,
        0.0 if can_open else share(openers, unseen) * 6,
        0.0 if can_open else _opening_promise(faces, jokers, unseen, opening, draws),
        left / 7,
        cost / 50,
        np.sqrt(cost) / 7,
        (size - hopes[SOON]) / 7,
        (size - hopes[LATER]) / 7,
        (total - hopes[POINTS]) / 50,
        free[LEFT] / 7,
        free[COST] / 50,
        (size - hoped[SOON]) / 7,
        (size - hoped[LATER]) / 7,
        (total - hoped[POINTS]) / 50,
        np.sqrt(max(size - hoped[SOON], 0.0)) / 2,
        np.sqrt(max(size - hoped[LATER], 0.0)) / 2,
        share(near, unseen) * 2,
        pairs / 5,
        twins * 1.0,
        highest / 13,
    )
    at = len(values)
    for column in range(at):
        out[column] = values[column]
    for gain in range(GAINS):
        out[at + gain] = share(free[FIRST_OUTS + gain], unseen) * CHANCE_SCALE
    at += GAINS
    for tiles in range(7):
        out[at + tiles] = left <= tiles
    at += 7
    for tiles in range(5):
        # The chance of being down to this many tiles once the next draw is laid.
        reach = 1.0 if left <= tiles else share(outs[tiles], unseen)
        out[at + 2 * tiles] = np.sqrt(reach) * 2
        out[at + 2 * tiles + 1] = 0.0 if left <= tiles else reach * CHANCE_SCALE


@jit.part
def _after_opening(covers: Covers, part: int, opening: int) -> tuple[int, int, Ints, Floats, int]:
    """The figures that change if a play has to include an opening meld.

    The fewest tiles and points left; for each count, the draws that leave no more than it; the
    hopes; and the draws that would complete an opening meld.
    """
    shelf, exact = covers.shelves[OPENING], covers.exact
    left, cost = ones(part & RACK_BITS), cost_of(part, covers.costs)
    outs, hopes, openers = np.zeros(RACK_SIZE + 1, np.int64), np.zeros(HOPES, np.float32), 0
    # Having opened is like having one opening meld, which takes no tiles.
    for piece in range(1, shelf[0, 0] + 1 if opening else 2):
        uses, wait = (shelf[piece, USES], shelf[piece, OUTS]) if opening else (0, 0)
        if part & uses != uses:
            continue
        openers |= wait
        rest = -1 if wait else cover(covers, part ^ uses)
        if rest < 0:
            continue
        for hope in range(HOPES):
            worth = cost_of(uses, covers.costs) if hope == POINTS else ones(uses)
            hopes[hope] = max(hopes[hope], worth + covers.hopes[rest, hope])
        left, cost = min(left, exact[rest, LEFT]), min(cost, exact[rest, COST])
        for gain in range(min(GAINS, exact[rest, LEFT] + 1)):
            outs[exact[rest, LEFT] - gain] |= exact[rest, FIRST_OUTS + gain]
    for tiles in range(RACK_SIZE):
        outs[tiles + 1] |= outs[tiles]
    return left, cost, outs, hopes, openers


@jit.part
def _opening_promise(faces: int, jokers: int, unseen: Ints, opening: int, draws: int) -> float:
    """Grows with the opening melds that the rack has begun, also those two or three draws away."""
    promise = 0.0
    for shape in range(len(SHAPE_SIZE)):
        size, value = SHAPE_SIZE[shape], SHAPE_VALUE[shape]
        shorter_would_do = size > 3 and value - SHAPE_TILES[shape, 0] % 16 >= opening
        if value < opening or shorter_would_do:
            continue
        odds, worst = 1.0, 1.0
        for place in range(size):
            face = FACE[SHAPE_TILES[shape, place]]
            if not faces & face:
                found = max(chance(1 - share(face, unseen), LATER, draws), 0.01)
                odds, worst = odds * found, min(worst, found)
        promise += odds / worst if jokers else odds
    return float(np.log1p(promise))
