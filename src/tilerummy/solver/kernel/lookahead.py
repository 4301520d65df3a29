"""Lower bounds that are read off the position, for nodes that have run out of jokers or points.

A tile is *stranded* if only a joker could get it into a meld. Most nodes have no joker left, and
then every stranded tile ahead of them will stay on the rack.
"""

from ...rules.shapes import SHORTEST_MELD
from ..jit import part
from ..tile_codes import COLOURS, HIGHEST, JOKER, bit_count, code_of
from .workspace import AFTER_13, ALL_POINTS, BROKEN, CHOOSE_SUCCESSOR, INFINITE, Node, Workspace


@part
def price_stranded(ws: Workspace) -> None:
    """Fill in `stranded_from`."""
    cost = 0
    for number in range(HIGHEST, 0, -1):
        for colour in range(COLOURS):
            tile = code_of(colour, number)
            stranded = ws.count[tile] and ws.count[tile] - _most_melds(ws, colour, number)
            if stranded > 0:
                cost += INFINITE if stranded > ws.optional[tile] else stranded * ws.weight[tile]
        ws.stranded_from[number] = min(cost, INFINITE)


@part
def _most_melds(ws: Workspace, colour: int, number: int) -> int:
    """No more melds without a joker could hold a copy of this tile."""
    others = most_of_one = 0
    for other in range(COLOURS):
        copies = _copies(ws, other, number) * (other != colour)
        others, most_of_one = others + copies, max(most_of_one, copies)
    below, above = _copies(ws, colour, number - 1), _copies(ws, colour, number + 1)
    ending = min(below, _copies(ws, colour, number - 2))
    starting = min(above, _copies(ws, colour, number + 2))
    runs = ending + starting + min(below - ending, above - starting)
    if number == 1 and ws.last_place == AFTER_13:
        runs += _copies(ws, colour, HIGHEST)
    return runs + min(others // 2, others - most_of_one)


@part
def _copies(ws: Workspace, colour: int, place: int) -> int:
    if not 1 <= place <= ws.last_place:
        return 0
    return ws.count[code_of(colour, 1 if place == AFTER_13 else place)]


@part
def note_joker_melds(ws: Workspace) -> None:
    """Note the old melds that have no successor without a joker."""
    jokerless = optional = 0
    for index in range(ws.decision_count):
        decision = ws.decisions[index]
        if decision.kind == CHOOSE_SUCCESSOR:
            optional |= (not ws.olds[decision.subject].needs_successor) << decision.subject
            for successor in range(decision.first_successor, decision.end_successor):
                jokerless |= (ws.successors[successor].jokers == 0) << decision.subject
    ws.live_with_a_joker, ws.whole_with_a_joker = ~jokerless & ~optional, ~jokerless & optional


@part
def look_ahead(ws: Workspace, node: Node, number: int) -> None:
    """Raise a node's lower bound to its cost, and what it is sure to lose later."""
    bound, slack = node.cost, ALL_POINTS
    if node.jokers == 0:
        bound += BROKEN * bit_count(node.pending & ws.whole_with_a_joker)
        if node.pending & ws.live_with_a_joker:
            bound += INFINITE
        elif node.jokers_in_reserve == 0:
            # An open run with a joker in it can still take stranded tiles at the next two numbers.
            beyond = (SHORTEST_MELD - 1) * (ws.count[JOKER] > 0 or node.relaxed)
            bound += ws.stranded_from[number + beyond + (not node.starts_number)]
    if node.needed and node.needed > ws.points_from[number]:
        bound, slack = node.cost + INFINITE, node.needed - ws.points_from[number] - 1
    if bound >= node.lower_bound:
        node.lower_bound, node.relies_on, node.slack = bound, 0, slack
