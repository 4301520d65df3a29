"""Depth-first branch and bound over the steps, on an explicit stack."""

from ..jit import part
from .facts import recall, remember
from .layout import (
    CHOOSE_CORE,
    COLOURS,
    FINISH,
    NEVER,
    SHARE_TILES,
    Record,
    at,
)
from .moves import choose_core, close_groups, final_cost, share_tiles

_WIDEST_GAP = 64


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
            if node.floor < limit and node.probe:
                top = node.probe - 1
                continue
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
        if top != node.probe:
            parent = desk.nodes[node.parent]
            parent.lowest = min(parent.lowest, node.floor)
        failed = top > 0 and node.expanded and step.opens and node.floor >= limit
        if not (failed and _turn_into_probe(desk, top, step.number)):
            top -= 1
    return limit


@part
def _turn_into_probe(desk: Record, index: int, number: int) -> bool:
    """Now and then, search a failed node again with the best open runs that could be.

    If that fails too, its one fact rules out all nodes with the same cores and jokers. If not, it
    is dropped, and probes at this number become rarer.
    """
    node = desk.nodes[index]
    if node.probe == index:
        desk.probe_in[number] = desk.probe_gap[number] = 0
        return False
    desk.probe_in[number] -= 1
    if desk.probe_in[number] > 0:
        return False
    desk.probe_in[number] = desk.probe_gap[number] = min(
        _WIDEST_GAP, 2 * desk.probe_gap[number] + 2
    )
    node.probe, node.expanded, node.floor = index, False, 0
    free_runs(node, number)
    return True


@part
def free_runs(node: Record, number: int) -> None:
    """Give a node as many open runs as it could use, with no duty to extend any."""
    node.homeless = 0
    for colour in range(COLOURS):
        node.ones[colour] = node.twos[colour] = 0
        node.whole[colour] = 7 - at(node.real[colour] + node.wild[colour], number)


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
