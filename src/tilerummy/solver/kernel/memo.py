"""The lower bounds that the search has proved, kept by number.

One node *dominates* another at the same number if it has at least as many jokers and runs that it
may extend, and no more duties: runs that it must extend, stretches to finish, old melds without a
successor, and surplus jokers. Whatever the other can do from there on, it can do too. So a lower
bound on its cost to come holds for every node that it dominates, if the facts about held 1s
that the bound relies on are true of that node as well.
"""

from ..jit import part
from ..tile_codes import COLOURS
from .bits import MAX_COUNT, count_at, within
from .workspace import ALL_POINTS, MEMO_SLOTS, MemoEntry, Node, Workspace

_ENTRIES_PER_WORK = 16
"""How many entries can be scanned in the time of visiting a node."""


@part
def _summary(node: Node, number: int) -> int:
    """The jokers and the open runs, packed like a tally so that less is better in every count."""
    summary = (MAX_COUNT - node.jokers - node.jokers_in_reserve) << 4 | node.surplus
    summary = summary << 4 | node.opening_jokers
    for colour in range(COLOURS):
        stretches = node.reserved_tiles[colour] + node.reserved_jokers[colour]
        due_next = node.runs_of_1[colour] + count_at(stretches, number + 1)
        due_now = node.runs_of_1[colour] + node.runs_of_2[colour] + count_at(stretches, number)
        lacking = MAX_COUNT - due_now - node.long_runs[colour]
        summary = summary << 12 | due_next << 8 | due_now << 4 | lacking
    return summary


@part
def _reserves_no_more(one: Node | MemoEntry, other: Node | MemoEntry) -> bool:
    for colour in range(COLOURS):
        if not within(one.reserved_tiles[colour], other.reserved_tiles[colour]):
            return False
        if not within(one.reserved_jokers[colour], other.reserved_jokers[colour]):
            return False
        if not within(one.sealed_ends[colour], other.sealed_ends[colour]):
            return False
        if not within(one.rack_used[colour], other.rack_used[colour]):
            return False
    return True


@part
def _copy(ws: Workspace, source: int, target: int) -> None:
    ws.memo[target] = ws.memo[source]
    ws.memo_summaries[target] = ws.memo_summaries[source]
    ws.memo_pending[target] = ws.memo_pending[source]


@part
def remember(ws: Workspace, node: Node, number: int) -> None:
    """Keep a finished node's lower bound, and drop the entries that follow from it."""
    summary, pending, to_come = _summary(node, number), node.pending, node.lower_bound - node.cost
    relies_on, needed = node.relies_on & node.ones, max(0, node.needed - node.slack)
    first = number * MEMO_SLOTS
    end = first + ws.memo_count[number]
    ws.work -= (end - first) // _ENTRIES_PER_WORK
    for index in range(end - 1, first - 1, -1):
        if within(summary, ws.memo_summaries[index]) & (pending & ~ws.memo_pending[index] == 0):
            entry = ws.memo[index]
            as_general = not relies_on & ~entry.relies_on and needed <= entry.needed
            if entry.to_come <= to_come and as_general and _reserves_no_more(node, entry):
                end -= 1
                _copy(ws, end, index)
    if end == first + ws.tuning.memo_size:  # Forgetting costs time, never exactness.
        end -= ws.tuning.memo_size // 2
    ws.memo_count[number] = end + 1 - first
    ws.memo_summaries[end], ws.memo_pending[end] = summary, pending
    entry = ws.memo[end]
    entry.to_come, entry.relies_on, entry.needed = to_come, relies_on, needed
    for colour in range(COLOURS):
        entry.reserved_tiles[colour] = node.reserved_tiles[colour]
        entry.reserved_jokers[colour] = node.reserved_jokers[colour]
        entry.sealed_ends[colour] = node.sealed_ends[colour]
        entry.rack_used[colour] = node.rack_used[colour]


@part
def recall(ws: Workspace, node: Node, number: int, upper: int) -> None:
    """Raise a node's lower bound by the entries that dominate it, until it reaches `upper`."""
    summary, served = _summary(node, number), ~node.pending
    first = number * MEMO_SLOTS
    index = end = first + ws.memo_count[number]
    while index > first:
        index -= 1
        if within(ws.memo_summaries[index], summary) & (ws.memo_pending[index] & served == 0):
            entry = ws.memo[index]
            bound = node.cost + entry.to_come
            applies = not entry.relies_on & ~node.ones and entry.needed <= node.needed
            if bound > node.lower_bound and applies and _reserves_no_more(entry, node):
                node.lower_bound, node.relies_on = bound, entry.relies_on
                node.slack = node.needed - entry.needed if entry.needed else ALL_POINTS
                if node.lower_bound >= upper:
                    _promote(ws, index, end)
                    break
    ws.work -= (end - index) // _ENTRIES_PER_WORK


@part
def _promote(ws: Workspace, index: int, end: int) -> None:
    """Swap an entry that proved useful towards the end, where scans begin. Slot 0 is spare."""
    if end - index > 8:
        nearer = end - 1 - (end - index) // 4
        _copy(ws, nearer, 0)
        _copy(ws, index, nearer)
        _copy(ws, 0, index)
