"""The kernel's one entry point, for Python and for other compiled code."""

import numpy as np
from numpy.typing import NDArray

from ..jit import entry
from .endings import optimise
from .layout import HIGHEST, JOKER, NEVER, WEIGHT_UNIT
from .plan import plan_steps, read_position
from .rebuild import rebuild, write_answer

NO_PLAY, IMPOSSIBLE = -NEVER, -NEVER - 1

_SMALL_RACK = 9
"""With so few tiles to lose, the limit is tight from the start, and aiming lower is a waste."""


@entry
def best_play(
    desks: NDArray[np.void],
    rows: bytes,
    weights: NDArray[np.int64],
    keep_three: bool,
    tidy_work: int,
    to_beat: int,
) -> int:
    """The gain of the best play by a player who has opened, or NO_PLAY if none is above `to_beat`.

    A gain is WEIGHT_UNIT times the weight of the tiles laid, less the mess if `tidy_work` allows
    any work on tidying. The play is left in the desk's `laid` and `answer`.

    `desks` is `np.zeros(1, DESK)`, one for each thread. `rows` has the rack's tile codes, those of
    them that must be laid, and each meld's `key`, with END_OF_ROW after each; no tile set holds
    them if the result is IMPOSSIBLE. `weights` go by tile code, and none may be negative.
    """
    desk = desks[0]
    if not read_position(desk, rows, keep_three):
        return IMPOSSIBLE
    rack = 0
    for tile in range(JOKER + 1):
        desk.weight[tile] = weights[tile] * WEIGHT_UNIT
        rack += desk.weight[tile] * desk.rack[tile]
    for number in range(HIGHEST + 1):
        desk.fact_count[number] = 0
    desk.spent = 0

    # The second pass looks for the tidiest of the best plays, with all that the first has learned.
    gain, floor, limit = NO_PLAY, 0, rack - to_beat
    for tidy in (False, True):
        plan_steps(desk, keep_three, tidy)
        desk.work = work = tidy_work if tidy else NEVER
        cost = optimise(desk, floor, limit, not tidy and desk.rack_size > _SMALL_RACK)
        desk.spent += work - desk.work
        if cost == limit:
            break
        rebuild(desk)
        write_answer(desk)
        if tidy or not tidy_work:
            return rack - cost
        gain, floor, limit = rack - cost - (WEIGHT_UNIT - 1), cost, min(limit, cost + WEIGHT_UNIT)
    return gain if gain > to_beat else NO_PLAY
