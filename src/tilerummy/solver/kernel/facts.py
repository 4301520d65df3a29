"""What the search has learned: a floor proved for one node holds for all no better placed.

A node is no better placed than another at the same number if it has no more jokers, no more runs
that it may extend, and at least the same duties: runs that it must extend, cores to finish, old
melds still to serve and jokers to find places for.
"""

from ..jit import part
from .layout import COLOURS, MAX_FACTS, Record, at, within

_FACTS_PER_NODE = 16
"""How many facts can be scanned in the time of visiting a node."""


@part
def _shape(node: Record, number: int) -> int:
    """The open runs and the jokers, packed like a lane so that less is better in every count."""
    shape: int = (7 - node.jokers - node.promised) << 4 | node.homeless
    for colour in range(COLOURS):
        cores = node.real[colour] + node.wild[colour]
        due_next = node.ones[colour] + at(cores, number + 1)
        due_now = node.ones[colour] + node.twos[colour] + at(cores, number)
        shape = shape << 12 | due_next << 8 | due_now << 4 | 7 - due_now - node.whole[colour]
    return shape


@part
def _cores_within(one: Record, other: Record) -> bool:
    """Whether one node or fact has promised no more tiles to cores than another."""
    for colour in range(COLOURS):
        if not within(one.real[colour], other.real[colour]):
            return False
        if not within(one.wild[colour], other.wild[colour]):
            return False
    return True


@part
def _copy(desk: Record, source: int, target: int) -> None:
    desk.facts[target] = desk.facts[source]
    desk.shapes[target], desk.pendings[target] = desk.shapes[source], desk.pendings[source]


@part
def remember(desk: Record, node: Record, number: int) -> None:
    """Keep a finished node's floor, and drop the facts that follow from it."""
    shape, pending, to_come = _shape(node, number), node.pending, node.floor - node.cost
    first = number * MAX_FACTS
    end = first + desk.fact_count[number]
    desk.work -= (end - first) // _FACTS_PER_NODE
    for index in range(end - 1, first - 1, -1):
        if within(shape, desk.shapes[index]) & (pending & ~desk.pendings[index] == 0):
            fact = desk.facts[index]
            if fact.to_come <= to_come and _cores_within(node, fact):
                end -= 1
                _copy(desk, end, index)
    if end == first + MAX_FACTS:  # Forgetting costs time, never exactness.
        end -= MAX_FACTS // 2
    desk.fact_count[number] = end + 1 - first
    desk.shapes[end], desk.pendings[end] = shape, pending
    fact = desk.facts[end]
    fact.to_come = to_come
    for colour in range(COLOURS):
        fact.real[colour], fact.wild[colour] = node.real[colour], node.wild[colour]


@part
def recall(desk: Record, node: Record, number: int, limit: int) -> None:
    """Raise a node's floor by what is known, stopping once it reaches `limit`."""
    shape, served = _shape(node, number), ~node.pending
    first = number * MAX_FACTS
    index = end = first + desk.fact_count[number]
    while index > first:
        index -= 1
        if within(desk.shapes[index], shape) & (desk.pendings[index] & served == 0):
            fact = desk.facts[index]
            if node.cost + fact.to_come > node.floor and _cores_within(fact, node):
                node.floor = node.cost + fact.to_come
                if node.floor >= limit:
                    _promote(desk, index, end)
                    break
    desk.work -= (end - index) // _FACTS_PER_NODE


@part
def _promote(desk: Record, index: int, end: int) -> None:
    """Move a fact that proved useful towards the end, where scans begin. Slot 0 is spare."""
    if end - index > 8:
        nearer = end - 1 - (end - index) // 4
        _copy(desk, nearer, 0)
        _copy(desk, index, nearer)
        _copy(desk, 0, index)
