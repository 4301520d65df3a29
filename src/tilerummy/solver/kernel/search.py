"""Depth-first branch and bound over the steps, on an explicit stack."""

from ..jit import part
from .facts import recall, remember
from .layout import (
    CHOOSE_CORE,
    COLOURS,
    FINISH,
    JOKER,
    NEVER,
    SHARE_TILES,
    Record,
)
from .moves import choose_core, close_groups, final_cost, share_tiles

FIRST_TRY = 4000
"""The work, in nodes, that settles nearly every position from a real game."""


@part
def _start_at(desk: Record, first_step: int, jokers: int, floor: int) -> None:
    """Make the root node. Past the first step, it is better placed than any real node there."""
    root = desk.nodes[0]
    root.step, root.floor, root.expanded = first_step, floor, False
    root.cost = root.pending = root.promised = root.grouped = root.groups = 0
    root.jokers, root.homeless = jokers, 0 if first_step else jokers
    for colour in range(COLOURS):
        root.real[colour] = root.wild[colour] = root.ones[colour] = root.twos[colour] = 0
        root.starting[colour] = root.taken[colour] = 0
        root.whole[colour] = 7 if first_step else 0
    for index in range(desk.step_count - 1, -1, -1):
        step = desk.steps[index]
        if step.kind == CHOOSE_CORE:
            old = 1 << step.subject  # It counts as served if it could have been already.
            root.pending = root.pending & ~old if index < first_step else root.pending | old


@part
def _search(desk: Record, limit: int, reserve: int) -> int:
    """Look for plays that cost less than `limit`, until `desk.work` is down to `reserve`.

    Returns the least cost found, or else the limit. A search from the first step leaves the
    decisions of that play in `desk.path`.
    """
    top = 0
    while top >= 0 and desk.work > reserve:
        node = desk.nodes[top]
        step = desk.steps[node.step]
        if node.expanded:
            node.floor = max(node.floor, node.lowest)
            if step.opens:
                remember(desk, node, step.number)
        elif step.kind == FINISH:
            node.floor = final_cost(desk, node)
            if node.floor < limit:
                limit = node.floor
                if desk.nodes[0].step == 0:
                    _keep_path(desk, top)
        else:
            desk.work -= 1
            node.floor = max(node.floor, node.cost)
            if step.opens and node.floor < limit:
                recall(desk, node, step.number, limit)
            if node.floor < limit:
                node.expanded, node.lowest = True, NEVER + node.cost
                if step.kind == SHARE_TILES:
                    top = share_tiles(desk, top, step)
                elif step.kind == CHOOSE_CORE:
                    top = choose_core(desk, top, step)
                else:
                    top = close_groups(desk, top, step)
                continue
        if top:
            parent = desk.nodes[node.parent]
            parent.lowest = min(parent.lowest, node.floor)
        top -= 1
    return limit


@part
def _keep_path(desk: Record, index: int) -> None:
    for step in range(desk.step_count - 1, -1, -1):
        desk.path[step] = desk.nodes[index]
        index = desk.nodes[index].parent


@part
def optimise(desk: Record, floor: int, limit: int, hopeful: bool) -> int:
    """The least cost under `limit`, or else the limit. It is known to be at least `floor`.

    A search that drags on is proving the same loss among the high numbers again and again. So it
    stops, and solves the sweep's endings first, shortest first, each from the best start that
    could be. The facts that those leave cut the main search short.

    Only tidying can run out of work. Each stage then leaves a reserve for the next.
    """
    jokers, reserve = desk.count[JOKER], max(0, desk.work - FIRST_TRY)
    limit = _settle(desk, 0, jokers, floor, limit, reserve, hopeful)
    if desk.work > reserve:
        return limit
    reserve //= 2
    for left in range(jokers + 1):
        desk.ending_costs[left] = 0
    for index in range(desk.step_count - 1, 0, -1):
        if desk.steps[index].opens:
            # An ending costs no less than a shorter one, or than one with more jokers.
            least = 0
            for left in range(jokers, -1, -1):
                least = max(least, desk.ending_costs[left])
                least = _settle(desk, index, left, least, limit, reserve, True)
                if desk.work > reserve:
                    desk.ending_costs[left] = least
    floor, reserve = max(floor, desk.ending_costs[jokers]), reserve // 2
    limit = _settle(desk, 0, jokers, floor, limit, reserve, True)
    if desk.work > reserve:
        return limit
    # The best is out of reach, so the last of the work goes on any improvement.
    return _settle(desk, 0, jokers, floor, limit, 0, False)


@part
def _settle(
    desk: Record, first_step: int, jokers: int, floor: int, limit: int, reserve: int, hopeful: bool
) -> int:
    """Search from a step. If `hopeful`, aim at the floor first, and then ever further above it."""
    first_floor = floor
    while floor < limit:
        aim = min(limit, 2 * floor - first_floor + 1) if hopeful else limit
        _start_at(desk, first_step, jokers, floor)
        found = _search(desk, aim, reserve)
        if found < aim:
            return found
        if desk.work <= reserve:
            break
        floor = desk.nodes[0].floor
    return limit
