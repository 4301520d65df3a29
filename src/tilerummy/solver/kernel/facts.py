"""What the search has learned: a floor proved for one node holds for all no better placed."""

from ..jit import part
from .layout import COLOURS, MAX_FACTS, Record, at, within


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
def remember(desk: Record, node: Record, number: int, to_come: int) -> None:
    fact = desk.facts[number * MAX_FACTS + desk.fact_count[number] % MAX_FACTS]
    desk.fact_count[number] += 1
    fact.shape, fact.pending, fact.to_come = _shape(node, number), node.pending, to_come
    for colour in range(COLOURS):
        fact.real[colour], fact.wild[colour] = node.real[colour], node.wild[colour]


@part
def recall(desk: Record, node: Record, number: int, enough: int) -> int:
    """The highest known floor under the cost to come, or the first found that is `enough`."""
    shape = _shape(node, number)
    to_come: int = 0
    count = min(desk.fact_count[number], MAX_FACTS)
    for index in range(count - 1, -1, -1):
        fact = desk.facts[number * MAX_FACTS + index]
        if within(fact.shape, shape) and fact.to_come > to_come and _owes_no_more(fact, node):
            to_come = fact.to_come
            if to_come >= enough:
                desk.work -= (count - index) >> 4
                return int(to_come)
    desk.work -= count >> 4
    return to_come


@part
def _owes_no_more(fact: Record, node: Record) -> bool:
    if fact.pending & ~node.pending:
        return False
    for colour in range(COLOURS):
        if not within(fact.real[colour], node.real[colour]):
            return False
        if not within(fact.wild[colour], node.wild[colour]):
            return False
    return True
