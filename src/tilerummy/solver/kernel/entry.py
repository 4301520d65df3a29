"""The kernel's one entry point."""

from ..jit import entry
from ..structs import Array
from ..tile_codes import CODES, HIGHEST
from .plan import plan_decisions
from .position import read_position
from .rebuild import rebuild, write_answer
from .strategy import optimise
from .workspace import INFINITE, MAX_SUCCESSORS, WEIGHT_UNIT, Workspace

NO_PLAY, IMPOSSIBLE, OUT_OF_WORK = -INFINITE, -INFINITE - 1, -INFINITE - 2


@entry
def best_play(
    workspaces: Array[Workspace],
    rows: bytes,
    weights: Array[int],
    options: int,
    work: int,
    tidy_work: int,
    to_beat: int,
) -> int:
    """The gain of the best play by a player who has opened, or NO_PLAY if none is above `to_beat`.

    A gain is WEIGHT_UNIT times the weight of the tiles laid, less the cost of untidiness if there
    is any `tidy_work`. The play is left in the workspace's `answer`. If `work` is not enough to
    prove which weight is the best, the result is OUT_OF_WORK.

    `workspaces` holds one, which no other thread uses. `rows` has the rack's tile codes, those of
    them that must be laid, and each meld's `key`, with END_OF_ROW after each; no tile set holds
    them if the result is IMPOSSIBLE. `weights` go by tile code, and none may be negative.
    `options` has the bits of KEEP_THREE, LOCKED_JOKERS and ONE_AFTER_13.
    """
    ws = workspaces[0]
    if not read_position(ws, rows, options):
        return IMPOSSIBLE
    rack = 0
    for tile in range(CODES):
        ws.weight[tile] = weights[tile] * WEIGHT_UNIT
        rack += ws.weight[tile] * ws.rack[tile]
    for number in range(HIGHEST + 1):
        ws.memo_count[number] = 0
    ws.spent = 0

    # The second pass looks for the tidiest of the best plays, and keeps the first pass's memo.
    gain, lower, upper = NO_PLAY, 0, rack - to_beat
    for tidy in (False, True):
        plan_decisions(ws, tidy)
        if ws.successor_count >= MAX_SUCCESSORS:
            return OUT_OF_WORK
        ws.work = allowed = tidy_work if tidy else work
        cost = optimise(ws, lower, upper, tidy)
        ws.spent += allowed - ws.work
        if ws.work <= 0 and not tidy:
            return OUT_OF_WORK
        if cost == upper:
            break
        rebuild(ws)
        write_answer(ws)
        if tidy or not tidy_work:
            return rack - cost
        # Until the second pass finds better, this play counts as the untidiest that could be.
        gain, lower, upper = rack - cost - (WEIGHT_UNIT - 1), cost, min(upper, cost + WEIGHT_UNIT)
    return gain if gain > to_beat else NO_PLAY
