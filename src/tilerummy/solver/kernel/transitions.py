"""The choices at each kind of decision.

Each of the four transitions pushes the children of the node at `parent`, the top of the
stack, and returns the new top. The most promising child goes last, so it is searched first.
"""

from ...rules.shapes import LONGEST_GROUP, SHORTEST_MELD
from ..jit import part
from ..tile_codes import COLOURS, HIGHEST, JOKER, code_of
from .bits import count_at, tally_of, within
from .held_ones import ALL_FACTS, can_lay_ones, facts_of, surplus_after_ones
from .workspace import AFTER_13, GROUP, INFINITE, Decision, Node, Workspace


@part
def _child(ws: Workspace, parent: int, index: int) -> Node:
    ws.nodes[index] = ws.nodes[parent]
    child = ws.nodes[index]
    child.parent, child.expanded = parent, False
    child.decision += 1
    return child


@part
def _reduce_surplus(node: Node, places: int) -> None:
    """Note that so many jokers have been laid, or that so many places for one have come free."""
    node.surplus = max(0, node.surplus - places)


@part
def choose_successor(ws: Workspace, parent: int, decision: Decision) -> int:
    """Give an old meld one of the successors that start at this number, or let it wait."""
    node, top, old = ws.nodes[parent], parent, 1 << decision.subject
    pending = node.pending & old
    if not pending or decision.waiting_cost < INFINITE:
        top += 1
        child = _child(ws, parent, top)
        child.successor = -1
        if pending:
            child.cost += decision.waiting_cost
            child.pending -= old * decision.last_chance
    if not pending:
        return top
    for index in range(decision.end_successor - 1, decision.first_successor - 1, -1):
        successor = ws.successors[index]
        if successor.jokers > node.jokers:
            continue
        child = _child(ws, parent, top + 1)
        child.successor = index
        child.cost += successor.cost
        child.pending -= old
        child.jokers -= successor.jokers
        if successor.colour == GROUP:
            _reduce_surplus(child, successor.jokers + LONGEST_GROUP - successor.size)
            unlocked = successor.mask - ws.olds[decision.subject].fixed
            for colour in range(COLOURS):
                child.taken[colour] += unlocked >> code_of(colour, decision.number) & 1
        else:
            child.jokers_in_reserve += successor.jokers
            end = decision.number + successor.size - 1
            if not successor.sealed:
                child.starting[successor.colour] += 1
            elif end <= HIGHEST:
                child.sealed_ends[successor.colour] += tally_of(1, HIGHEST - end)
            child.reserved_tiles[successor.colour] += successor.tile_tally
            child.reserved_jokers[successor.colour] += successor.joker_tally
        fits = True
        for colour in range(COLOURS):
            wanted = child.reserved_tiles[colour] + tally_of(child.taken[colour], decision.number)
            fits &= within(wanted, ws.stock[colour])
        top += fits  # A child that does not fit is overwritten by the next.
    return top


@part
def _unclaimed(ws: Workspace, node: Node, colour: int, number: int) -> int:
    """The copies of a tile of the present number that no successor has claimed."""
    return count_at(ws.stock[colour] - node.reserved_tiles[colour], number) - node.taken[colour]


@part
def hold_ones(ws: Workspace, parent: int, decision: Decision) -> int:
    """Hold back some of one colour's 1s, to follow a 13."""
    top, colour = parent, decision.subject
    most = min(_unclaimed(ws, ws.nodes[parent], colour, 1), count_at(ws.stock[colour], AFTER_13))
    for held in range(most + 1):
        top += 1
        child = _child(ws, parent, top)
        child.taken[colour] += held
        child.ones |= facts_of(colour, held)
    return top


@part
def share_tiles(ws: Workspace, parent: int, decision: Decision) -> int:
    """Share the copies of one tile among runs, groups and the rack, and add jokers to the runs."""
    node, top = ws.nodes[parent], parent
    colour, number = decision.subject, decision.number
    tile = code_of(colour, number)
    copies = _unclaimed(ws, node, colour, number)
    short, long = node.runs_of_1[colour] + node.runs_of_2[colour], node.long_runs[colour]
    needed = max(0, short - node.starting[colour])  # A short run may also lead into a stretch.
    in_later_colours = 0
    for later in range(colour + 1, COLOURS):
        in_later_colours += _unclaimed(ws, node, later, number)

    # Some choices only make room for a joker: cutting a run, laying a joker as a tile that stays
    # on the rack or goes to a group, or keeping a tile that a run could take. They are tried
    # only while some joker has nowhere to go.
    surplus = node.surplus > 0
    for left in range(min(copies, ws.optional[tile]), -1, -1):
        most_jokers = min(node.jokers, short + long) if surplus or not left else 0
        for jokers in range(most_jokers, -1, -1):
            for to_groups in range(copies - left if surplus or not jokers else 0, -1, -1):
                to_runs = copies - left - to_groups + jokers
                groups = max(node.groups, to_groups)
                if to_runs < needed or (left and to_runs < needed + long and not surplus):
                    continue
                at_most = node.grouped + to_groups + in_later_colours + node.jokers - jokers
                if SHORTEST_MELD * groups > at_most:
                    continue  # The groups could never be filled.
                for cuts in range(min(long, to_runs) if surplus else 0, -1, -1):
                    child = _child(ws, parent, top + 1)
                    child.cost += left * ws.weight[tile]
                    child.groups = groups
                    child.grouped += to_groups
                    child.to_groups, child.to_runs = to_groups, to_runs
                    child.run_jokers, child.cuts = jokers, cuts
                    _advance_runs(ws, child, colour, number)
                    no_joker_starts_a_run = child.runs_of_1[colour] <= to_runs - jokers
                    owed = _jokers_owed(ws, child, colour, number + 1)
                    top += no_joker_starts_a_run and owed <= child.jokers
    return top


@part
def extended_runs(node: Node, colour: int, to_runs: int, cuts: int) -> tuple[int, int]:
    """How many runs of one tile, and how many longer ones, get one of `to_runs` tiles.

    Stretches that start here take over the shortest runs. The tiles go first to the short runs
    that remain, then to the long ones, and only those left over start new runs.
    """
    ones = max(0, node.runs_of_1[colour] - node.starting[colour])
    longer = min(node.runs_of_2[colour] + node.long_runs[colour] - cuts, to_runs - ones)
    return min(node.runs_of_1[colour], to_runs - longer), longer


@part
def _advance_runs(ws: Workspace, node: Node, colour: int, number: int) -> None:
    """Lay `node.to_runs` tiles on one colour's runs, and move that colour on to the next number."""
    ones, longer = extended_runs(node, colour, node.to_runs, node.cuts)
    new = node.to_runs - ones - longer
    stretch_jokers = count_at(node.reserved_jokers[colour], number)
    node.jokers -= node.run_jokers
    node.jokers_in_reserve -= stretch_jokers
    if node.surplus:  # A run has places for jokers below where it begins, and above where it ends.
        twos = min(longer, node.runs_of_2[colour])
        taken_over = node.runs_of_1[colour] - ones + node.runs_of_2[colour] - twos
        begun = new + node.starting[colour] - taken_over
        ended = node.long_runs[colour] - longer + twos
        places = begun * (number - 1) + ended * (ws.last_place + 1 - number)
        _reduce_surplus(node, node.run_jokers + stretch_jokers + places)
    # A stretch that ends here goes on as a long run, unless it is sealed.
    stretches = node.reserved_tiles[colour] + node.reserved_jokers[colour]
    node.runs_of_1[colour], node.runs_of_2[colour] = new, ones
    node.long_runs[colour] = longer + count_at(stretches, number) - count_at(stretches, number + 1)
    if node.sealed_ends[colour]:
        sealed = count_at(node.sealed_ends[colour], HIGHEST - number)
        node.long_runs[colour] -= sealed
        node.sealed_ends[colour] -= tally_of(sealed, HIGHEST - number)
    node.starting[colour] = node.taken[colour] = 0
    node.reserved_tiles[colour] &= ~tally_of(0xF, number)
    node.reserved_jokers[colour] &= ~tally_of(0xF, number)


@part
def _jokers_owed(ws: Workspace, node: Node, colour: int, number: int) -> int:
    """The jokers that the short runs will need at this number and the next, for lack of tiles."""
    free = ws.stock[colour] - node.reserved_tiles[colour]
    ones, short = node.runs_of_1[colour], node.runs_of_1[colour] + node.runs_of_2[colour]
    return max(0, short - count_at(free, number)) + max(0, ones - count_at(free, number + 1))


@part
def close_groups(ws: Workspace, parent: int, decision: Decision) -> int:
    """Make new groups of the tiles set aside for them, with jokers where they fall short."""
    node, top = ws.nodes[parent], parent
    owed = 0
    for colour in range(COLOURS):
        owed += _jokers_owed(ws, node, colour, decision.number + 1)
    for groups in range(node.grouped if node.surplus else node.groups, node.groups - 1, -1):
        jokers = max(0, SHORTEST_MELD * groups - node.grouped)
        if jokers + owed <= node.jokers:
            top += 1
            child = _child(ws, parent, top)
            child.jokers -= jokers
            child.to_groups, child.grouped, child.groups = groups, 0, 0
            _reduce_surplus(child, LONGEST_GROUP * groups - node.grouped)
    return top


@part
def final_cost(ws: Workspace, node: Node) -> int:
    """The cost of a finished sweep. Jokers with no place stay on the rack, if they may."""
    surplus = int(node.surplus)
    if ws.last_place == AFTER_13:
        if not can_lay_ones(ws, node):
            return INFINITE + node.cost
        surplus = surplus_after_ones(ws, node)[0]
    node.relies_on = ALL_FACTS if surplus else 0
    return node.cost + (INFINITE if surplus > ws.optional[JOKER] else surplus * ws.weight[JOKER])
