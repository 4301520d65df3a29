"""Depth-first branch and bound over the steps, on an explicit stack."""

from ..jit import part
from .facts import recall, remember
from .layout import (
    CHOOSE_CORE,
    FINISH,
    NEVER,
    SHARE_TILES,
    Record,
)
from .moves import choose_core, close_groups, final_cost, share_tiles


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
def settle(desk: Record, floor: int, limit: int, reserve: int, hopeful: bool) -> int:
    """Search from the root. If `hopeful`, aim at the floor first, then ever further above it."""
    first_floor = floor
    while floor < limit:
        aim = min(limit, 2 * floor - first_floor + 1) if hopeful else limit
        desk.nodes[0] = desk.roots[0]
        desk.nodes[0].floor = floor
        found = _search(desk, aim, reserve)
        if found < aim:
            return found
        if desk.work <= reserve:
            break
        floor = desk.nodes[0].floor
    return limit
