"""The melds that could count toward an opening. Each is sealed, and made of rack tiles alone.

A run is listed with a tile in every place. The sweep puts a joker where the rack has no such tile
left. Anywhere else, that joker and that tile could as well change places.
"""

from ...rules.shapes import LONGEST_GROUP, LONGEST_RUN, SHORTEST_MELD
from ..jit import part
from ..tile_codes import COLOURS, HIGHEST, JOKER, bit_count, code_of
from .bits import count_at
from .successors import add_successor
from .workspace import AFTER_13, CHOOSE_OPENING, GROUP, OPENING_JOKERS, OPENING_SUM, Workspace


@part
def jokers_to_open(ws: Workspace) -> int:
    """The most that the opening melds may hold."""
    return ws.rack[JOKER] if ws.options & OPENING_JOKERS else 0


@part
def _least_points(ws: Workspace) -> int:
    """What a meld must be worth to count."""
    return 0 if ws.options & OPENING_SUM else ws.points_to_open


@part
def list_opening_groups(ws: Workspace, number: int) -> None:
    on_rack = 0
    for colour in range(COLOURS):
        on_rack |= (ws.rack[code_of(colour, number)] > 0) << code_of(colour, number)
    mask = on_rack
    while mask:
        longest = min(LONGEST_GROUP, bit_count(mask) + jokers_to_open(ws))
        for size in range(max(SHORTEST_MELD, bit_count(mask)), longest + 1):
            if size * number >= _least_points(ws):
                add_successor(ws, GROUP, number, mask, size, 0, True).points = size * number
        mask = (mask - 1) & on_rack  # The next subset.


@part
def list_opening_runs(ws: Workspace, colour: int, start: int) -> None:
    first, jokers = 1 << code_of(colour, start), jokers_to_open(ws)
    points = tail_points = gaps = 0
    for size in range(1, min(LONGEST_RUN, ws.last_place + 1 - start) + 1):
        place = start + size - 1
        number = 1 if place == AFTER_13 else place
        points += number
        tail_points += number * (size > SHORTEST_MELD)
        gaps += not ws.rack[code_of(colour, number)]
        # A long run loses nothing by being cut in two, unless one part could be jokers alone.
        cuttable = size >= 2 * SHORTEST_MELD and tail_points >= _least_points(ws)
        if gaps > jokers or (cuttable and jokers < SHORTEST_MELD):
            return
        if size < SHORTEST_MELD or points < _least_points(ws):
            continue
        # One tile may not change places with a joker: the only one of a meld with two more.
        lone_meld = gaps < jokers and gaps + SHORTEST_MELD <= ws.count[JOKER]
        for given_up in range(-1, min(size, AFTER_13 - start) if lone_meld else 0):
            if given_up < 0 or ws.rack[code_of(colour, start + given_up)]:
                mask = (first << size) - first - (0 if given_up < 0 else first << given_up)
                add_successor(ws, colour, start, mask, size, 0, True).points = points


@part
def bound_points(ws: Workspace) -> None:
    """Fill in `points_from`: the worth of the rack's tiles that some listed meld could use."""
    usable, index = 0, ws.decision_count
    for start in range(HIGHEST, 0, -1):
        while index and ws.decisions[index - 1].number >= start:
            index -= 1
            decision = ws.decisions[index]
            if decision.kind == CHOOSE_OPENING:
                for meld in range(decision.first_successor, decision.end_successor):
                    usable |= ws.successors[meld].mask
        points = HIGHEST * jokers_to_open(ws) if usable else 0
        for colour in range(COLOURS):
            for place in range(start, AFTER_13 + 1):
                if usable >> code_of(colour, place) & 1:
                    points += count_at(ws.rack_tallies[colour], place) * ((place - 1) % HIGHEST + 1)
        ws.points_from[start] = points
