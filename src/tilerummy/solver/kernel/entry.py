"""The kernel's one entry point."""

from ..jit import entry, part
from ..structs import Array
from ..tile_codes import CODES, HIGHEST, points_of
from .lookahead import price_stranded
from .plan import plan_decisions
from .position import read_position
from .rebuild import rebuild, write_answer
from .strategy import optimise
from .workspace import INFINITE, MAX_SUCCESSORS, WEIGHT_UNIT, Workspace

NO_PLAY, IMPOSSIBLE, OUT_OF_WORK = -INFINITE, -INFINITE - 1, -INFINITE - 2


@part
def weight_of(tile: int, per_tile: int, per_point: int, joker_points: int) -> int:
    return WEIGHT_UNIT * (per_tile + per_point * points_of(tile, joker_points))


@entry
def best_play(
    workspaces: Array[Workspace],
    rows: bytes,
    options: int,
    points_to_open: int,
    per_tile: int,
    per_point: int,
    joker_points: int,
    work: int,
    tidy_work: int,
    to_beat: int,
) -> int:
    """The gain of the best play, or NO_PLAY if none is above `to_beat`.

    A gain is WEIGHT_UNIT times the weight of the tiles laid, less the cost of untidiness if there
    is any `tidy_work`. The play is left in the workspace's `answer`. If `work` is not enough to
    prove which weight is the best, the result is OUT_OF_WORK.

    `workspaces` holds one, which no other thread uses. `rows` has the rack's tile codes, those of
    them that must be laid, and each meld's `key`, with END_OF_ROW after each; no tile set holds
    them if the result is IMPOSSIBLE. `options` has bits such as KEEP_THREE, and
    `points_to_open` is 0 for a player who has opened. A tile's weight is `per_tile`, and
    `per_point` for each of its points. Neither may be negative.
    """
    ws = workspaces[0]
    if not read_position(ws, rows, options):
        return IMPOSSIBLE
    rack, ws.points_to_open = 0, points_to_open
    for tile in range(CODES):
        ws.weight[tile] = weight_of(tile, per_tile, per_point, joker_points)
        rack += ws.weight[tile] * ws.rack[tile]
    for number in range(HIGHEST + 1):
        ws.memo_count[number] = 0
    ws.spent = 0
    price_stranded(ws)

    # The second pass looks for the tidiest of the best plays, and keeps the first pass's memo.
    gain, lower, upper = NO_PLAY, 0, rack - to_beat
    for tidy in (False, True):
        plan_decisions(ws, tidy)
        if ws.successor_count >= MAX_SUCCESSORS:
            return OUT_OF_WORK
        ws.work = allowed = min(tidy_work, work) if tidy else work
        cost = optimise(ws, lower, upper, tidy)
        ws.spent += allowed - ws.work
        if ws.work <= 0 and not tidy:
            return OUT_OF_WORK
        if cost == upper:
            break
        rebuild(ws)
        write_answer(ws, tidy)
        if tidy or not tidy_work:
            return rack - cost
        # Until the second pass finds better, this play counts as the untidiest that could be.
        gain, lower, upper = rack - cost - (WEIGHT_UNIT - 1), cost, min(upper, cost + WEIGHT_UNIT)
    return gain if gain > to_beat else NO_PLAY
