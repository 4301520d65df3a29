"""Depth-first branch and bound over the decisions, on an explicit stack.

`upper` is always the cost to get under. A node *fails* if no play through it does so. A search
stops early when `ws.work` is down to `stop_at`.
"""

from ..jit import inlined, part
from ..tile_codes import COLOURS
from .bits import MAX_COUNT, count_at
from .held_ones import ALL_FACTS
from .lookahead import look_ahead
from .memo import recall, remember
from .transitions import (
    anything_to_share,
    choose_opening,
    choose_successor,
    close_groups,
    final_cost,
    hold_ones,
    share_tiles,
)
from .workspace import (
    ALL_POINTS,
    CHOOSE_OPENING,
    CHOOSE_SUCCESSOR,
    CLOSE_GROUPS,
    FINISH,
    HOLD_ONES,
    INFINITE,
    SHARE_TILES,
    Node,
    Workspace,
)

_WIDEST_PROBE_GAP = 64


@part
def search_root(ws: Workspace, lower: int, upper: int, stop_at: int, deepen: bool) -> int:
    """The least cost found from the root, or else `upper`. None is known to be under `lower`.

    To `deepen` is to look only for a cost of `lower` at first, and then ever further above it,
    as in iterative deepening. A tight bound prunes most nodes, and the memo spares the repeats.
    """
    first_lower = lower
    while lower < upper:
        aim = min(upper, 2 * lower - first_lower + 1) if deepen else upper
        ws.nodes[0] = ws.roots[0]
        root = ws.nodes[0]
        root.lower_bound, root.relies_on, root.slack = lower, ALL_FACTS, 0
        found = _search(ws, aim, stop_at)
        if found < aim:
            return found
        if ws.work <= stop_at:
            break
        lower = root.lower_bound
    return upper


@part
def _search(ws: Workspace, upper: int, stop_at: int) -> int:
    """The least cost found, or else `upper`. A full sweep leaves its best choices in `ws.path`.

    A node is on top of the stack twice: to be expanded, and again when its children are done.
    """
    top = 0
    while top >= 0 and ws.work > stop_at:
        node = ws.nodes[top]
        decision = ws.decisions[node.decision]
        if node.expanded:
            node.lower_bound = max(node.lower_bound, node.children_bound)
            if node.starts_number:
                remember(ws, node, decision.number)
        elif decision.kind == FINISH:
            node.lower_bound = final_cost(ws, node)
            if node.lower_bound < upper and node.probe:
                top = node.probe - 1  # The relaxed node did not fail, so drop its probe.
                continue
            if node.lower_bound < upper:
                upper = node.lower_bound
                if ws.roots[0].decision == 0:
                    _keep_path(ws, top)
        else:
            ws.work -= 1
            look_ahead(ws, node, decision.number)
            if node.starts_number and node.lower_bound < upper:
                recall(ws, node, decision.number, upper)
            if node.lower_bound < upper:
                top = _expand(ws, top)
                continue
        if top != node.probe:  # Neither the root nor a probe's root has a parent to report to.
            parent = ws.nodes[node.parent]
            parent.children_bound = min(parent.children_bound, node.lower_bound)
            parent.relies_on |= node.relies_on
            parent.slack = min(parent.slack, node.slack)
        failed = top > 0 and node.expanded and node.starts_number and node.lower_bound >= upper
        if not (failed and _turn_into_probe(ws, top, decision.number)):
            top -= 1
    return upper


@inlined
def _expand(ws: Workspace, top: int) -> int:
    """Push the children of the node on top, at the next decision that it has a say in."""
    node = ws.nodes[top]
    while True:
        decision = ws.decisions[node.decision]
        if decision.kind == SHARE_TILES and anything_to_share(ws, node, decision):
            top = share_tiles(ws, top, decision)
        elif decision.kind == CLOSE_GROUPS:
            top = close_groups(ws, top, decision)
        elif decision.kind == CHOOSE_SUCCESSOR and node.pending >> decision.subject & 1:
            top = choose_successor(ws, top, decision)
        elif decision.kind == CHOOSE_OPENING and node.needed:
            top = choose_opening(ws, top, decision)
        elif decision.kind == HOLD_ONES:
            top = hold_ones(ws, top, decision)
        else:
            node.decision += 1
            continue
        break
    # From here on, its bound is that of its children, and relies on whatever theirs do.
    node.expanded, node.children_bound = True, INFINITE + node.cost
    node.relies_on, node.slack = 0, ALL_POINTS
    return top


@part
def _turn_into_probe(ws: Workspace, index: int, number: int) -> bool:
    """Now and then, have a node that failed searched again with its open runs relaxed.

    If even that fails, the open runs were not to blame. The probe's memo entry then rules out the
    many nodes that differ from this one only in their open runs, and the next failure at this
    number is probed at once. Otherwise the work was wasted, and probes here become rarer.
    """
    node = ws.nodes[index]
    if node.probe == index:
        ws.until_probe[number] = ws.probe_gap[number] = 0
        return False
    ws.until_probe[number] -= 1
    if ws.until_probe[number] > 0:
        return False
    gap = min(_WIDEST_PROBE_GAP, 2 * ws.probe_gap[number] + 2)
    ws.until_probe[number] = ws.probe_gap[number] = gap
    node.probe, node.expanded, node.lower_bound = index, False, 0
    relax_runs(node, number)
    return True


@part
def relax_runs(node: Node, number: int) -> None:
    """Give a node as many open runs and held 1s as it could use, with no duty to use any."""
    node.surplus, node.ones, node.relaxed = 0, 0, True
    for colour in range(COLOURS):
        stretches = node.reserved_tiles[colour] + node.reserved_jokers[colour]
        node.runs_of_1[colour] = node.runs_of_2[colour] = 0
        node.long_runs[colour] = MAX_COUNT - count_at(stretches, number)


@part
def _keep_path(ws: Workspace, index: int) -> None:
    """Copy the nodes from this one back to the root."""
    ws.path[0], ws.path_size = ws.nodes[index], 1
    while index:
        index = ws.nodes[index].parent
        ws.path[ws.path_size] = ws.nodes[index]
        ws.path_size += 1
