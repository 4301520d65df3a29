"""The 1s that end runs, where a 1 may follow the 13.

The sweep meets the 1s first, so it *holds* some back, and lays them when it finishes. What lies
between hardly depends on how many it holds, and should be searched only once. So a node knows
those numbers as *facts*, such as "at least one red" and "fewer than two blue", and each lower
bound notes the facts that it relies on. Most rely on none, and serve whatever is held.

Facts are bits, eight to a colour. A node with no facts may lay as many 1s as suits it.
"""

from ...rules.shapes import SHORTEST_MELD
from ..jit import part
from ..tile_codes import COLOURS, bit_count
from .bits import count_at
from .workspace import AFTER_13, MAX_COPIES, Node, Workspace

ALL_FACTS = -1
_AT_LEAST = (1 << MAX_COPIES) - 1
"""At least one, two and three, for the first colour."""
_FEWER = _AT_LEAST << 4
"""Fewer than one, two and three."""
_JOKERS_FOR_A_LONE_ONE = SHORTEST_MELD - 1


@part
def facts_of(colour: int, held: int) -> int:
    """All that is true when so many 1s of this colour are held."""
    at_least = (1 << held) - 1
    return (at_least | _FEWER & ~at_least << 4) << 8 * colour


@part
def free_ones(ws: Workspace, node: Node, colour: int) -> tuple[int, int]:
    """The fewest and the most 1s that a finished sweep may have, beyond its stretches' own."""
    facts, reserved = node.ones >> 8 * colour, count_at(node.reserved_tiles[colour], AFTER_13)
    most = min(MAX_COPIES - bit_count(facts & _FEWER), count_at(ws.stock[colour], AFTER_13))
    return max(0, bit_count(facts & _AT_LEAST) - reserved), most - reserved


@part
def can_lay_ones(ws: Workspace, node: Node) -> bool:
    """Whether the 1s and the jokers left can finish every run. If not, it notes what is to blame.

    Each 1 goes to a short run, or else to a long one, or else lies alone after two jokers.
    """
    jokers = blamed = 0
    for colour in range(COLOURS):
        fewest, most = free_ones(ws, node, colour)
        if most < 0:
            node.relies_on = node.ones & _FEWER << 8 * colour
            return False
        short = node.runs_of_1[colour] + node.runs_of_2[colour]
        lacking, lone = max(0, short - most), max(0, fewest - short - node.long_runs[colour])
        jokers += node.runs_of_1[colour] + lacking + _JOKERS_FOR_A_LONE_ONE * lone
        blamed |= ((_FEWER if lacking else 0) | (_AT_LEAST if lone else 0)) << 8 * colour
    if jokers > node.jokers:
        node.relies_on = node.ones & blamed
    return jokers <= node.jokers


@part
def surplus_after_ones(ws: Workspace, node: Node) -> tuple[int, bool]:
    """The jokers that still have no place, and whether a lone 1 has to make room for them."""
    surplus, has_one = int(node.surplus), False
    for colour in range(COLOURS):
        fewest, most = free_ones(ws, node, colour)
        surplus -= count_at(node.reserved_jokers[colour], AFTER_13)
        surplus -= max(0, node.long_runs[colour] - fewest)
        has_one |= most > 0
    if surplus > 0 and has_one and node.jokers >= _JOKERS_FOR_A_LONE_ONE:
        return 0, True
    return max(0, surplus), False
