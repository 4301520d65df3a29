"""The choices at each kind of decision.

Each transition pushes the children of the node at `parent`, the top of the
stack, and returns the new top. The most promising child goes last, so it is searched first.
"""

from ...rules.shapes import LONGEST_GROUP, SHORTEST_MELD
from ..jit import inlined, part
from ..tile_codes import COLOURS, JOKER, bit_count, code_of
from .bits import count_at, one_of_each, tally_of, within
from .held_ones import ALL_FACTS, can_lay_ones, facts_of, surplus_after_ones
from .openings import jokers_to_open
from .workspace import AFTER_13, ALL_POINTS, GROUP, INFINITE, Decision, Node, Successor, Workspace


@inlined
def _child(ws: Workspace, parent: int, index: int) -> Node:
    ws.nodes[index] = ws.nodes[parent]
    child = ws.nodes[index]
    child.parent, child.starts_number = parent, False
    child.decision += 1
    return child


@part
def _reduce_surplus(node: Node, places: int) -> None:
    """Note that so many jokers have been laid, or that so many places for one have come free."""
    node.surplus = max(0, node.surplus - places)


@part
def choose_successor(ws: Workspace, parent: int, decision: Decision) -> int:
    """Give a pending meld one of the successors that start at this number, or let it wait."""
    node, top, old = ws.nodes[parent], parent, 1 << decision.subject
    if decision.waiting_cost < INFINITE:
        top += 1
        child = _child(ws, parent, top)
        child.successor = -1
        child.cost += decision.waiting_cost
        child.pending -= old * decision.last_chance
    for index in range(decision.end_successor - 1, decision.first_successor - 1, -1):
        successor = ws.successors[index]
        if successor.jokers > node.jokers:
            continue
        child = _child(ws, parent, top + 1)
        child.successor = index
        child.cost += successor.cost
        child.pending -= old
        if successor.colour == GROUP:
            _lay_group(
                child, successor, successor.mask - ws.olds[decision.subject].fixed, decision.number
            )
        else:
            _reserve_stretch(child, successor, successor.tile_tally, decision.number)
        top += _fits(ws, child, decision.number)  # If not, the next child overwrites it.
    return top


@part
def choose_opening(ws: Workspace, parent: int, decision: Decision) -> int:
    """Lay one more opening meld that starts at this number, and be asked again; or lay no more."""
    node, top, number = ws.nodes[parent], parent, decision.number
    # Melds are taken in the order of their list, so that each set of them comes only once.
    for index in range(max(decision.first_successor, node.successor), decision.end_successor):
        meld, child = ws.successors[index], _child(ws, parent, top + 1)
        child.successor, child.decision = index, node.decision
        child.needed = max(0, node.needed - meld.points)
        if meld.colour == GROUP:
            _lay_group(child, meld, meld.mask, number)
            for colour in range(COLOURS):
                child.rack_used[colour] += tally_of(
                    meld.mask >> code_of(colour, number) & 1, number
                )
            fits = True
        else:
            # A joker takes the place of a tile that has run out, except after the 13. One that a
            # successor has reserved counts too, or reserving less would not always be better.
            in_rack = one_of_each(ws.rack_tallies[meld.colour] - node.rack_used[meld.colour])
            in_stock = one_of_each(ws.stock[meld.colour] - node.reserved_tiles[meld.colour])
            tiles = meld.tile_tally & (in_rack & in_stock | tally_of(1, AFTER_13))
            _reserve_stretch(child, meld, tiles, number)
            child.rack_used[meld.colour] += tiles
            fits = tiles != 0
        child.opening_jokers += node.jokers - child.jokers
        for colour in range(COLOURS):
            fits &= within(child.rack_used[colour], ws.rack_tallies[colour])
        fits &= child.jokers >= 0 and child.opening_jokers <= jokers_to_open(ws)
        top += fits and _fits(ws, child, number)
    _child(ws, parent, top + 1).successor = -1
    return top + 1


@part
def _lay_group(node: Node, group: Successor, from_stock: int, number: int) -> None:
    node.jokers -= group.jokers
    _reduce_surplus(node, group.jokers + (0 if group.sealed else LONGEST_GROUP - group.size))
    for colour in range(COLOURS):
        node.taken[colour] += from_stock >> code_of(colour, number) & 1


@part
def _reserve_stretch(node: Node, stretch: Successor, tiles: int, number: int) -> None:
    """Reserve this tally of tiles, and jokers for the stretch's other places."""
    jokers = stretch.tile_tally + stretch.joker_tally - tiles
    node.jokers -= bit_count(jokers)
    node.jokers_in_reserve += bit_count(jokers)
    node.reserved_tiles[stretch.colour] += tiles
    node.reserved_jokers[stretch.colour] += jokers
    if stretch.sealed:
        node.sealed_ends[stretch.colour] += tally_of(1, number + stretch.size - 1)
    else:
        node.starting[stretch.colour] += 1


@part
def _fits(ws: Workspace, node: Node, number: int) -> bool:
    """Whether there are tiles enough for all that the node has taken and reserved."""
    fits = True
    for colour in range(COLOURS):
        wanted = node.reserved_tiles[colour] + tally_of(node.taken[colour], number)
        fits &= within(wanted, ws.stock[colour])
    return fits


@part
def _unclaimed(ws: Workspace, node: Node, colour: int, number: int) -> int:
    """The copies of a tile of the present number that no successor has claimed."""
    return count_at(ws.stock[colour] - node.reserved_tiles[colour], number) - node.taken[colour]


@part
def hold_ones(ws: Workspace, parent: int, decision: Decision) -> int:
    """Hold back some of one colour's 1s, to follow a 13."""
    top, colour = parent, decision.subject
    most = min(_unclaimed(ws, ws.nodes[parent], colour, 1), count_at(ws.stock[colour], AFTER_13))
    # As many as end the table's runs now is likeliest to work, so that comes last.
    as_now = min(most, ws.ones_after_13[colour])
    for turn in range(most + 1):
        held = as_now if turn == most else turn + (turn >= as_now)
        top += 1
        child = _child(ws, parent, top)
        child.taken[colour] += held
        child.ones |= facts_of(colour, held)
    return top


@part
def anything_to_share(ws: Workspace, node: Node, decision: Decision) -> bool:
    """Whether there is a copy of the tile, or a run that gets as far as it."""
    colour = decision.subject
    runs = node.runs_of_1[colour] + node.runs_of_2[colour] + node.long_runs[colour]
    return runs + count_at(ws.stock[colour] + node.reserved_jokers[colour], decision.number) > 0


@inlined
def share_tiles(ws: Workspace, parent: int, decision: Decision) -> int:
    """Share the copies of one tile among runs, groups and the rack, and add jokers to the runs."""
    node, top = ws.nodes[parent], parent
    colour, number = decision.subject, decision.number
    tile = code_of(colour, number)
    copies = _unclaimed(ws, node, colour, number)
    short, long = node.runs_of_1[colour] + node.runs_of_2[colour], node.long_runs[colour]
    needed = max(0, short - node.starting[colour])  # A short run may also lead into a stretch.
    going_on = count_at(ws.stock[colour] - node.reserved_tiles[colour], number + 1) + node.jokers
    # What the later colours can spare for several groups, or for one. Each lack costs a joker.
    for_groups = for_one_group = 0
    for later in range(colour + 1, COLOURS):
        spare = _unclaimed(ws, node, later, number) - node.runs_of_1[later] - node.runs_of_2[later]
        for_groups, for_one_group = for_groups + spare, for_one_group + min(spare, 1)
    for_one_group = max(for_one_group, for_groups - SHORTEST_MELD)

    # Some choices only make room for a joker: cutting a run, laying a joker as a tile that stays
    # on the rack or goes to a group, or keeping a tile that a run could take. They are tried
    # only while some joker has nowhere to go.
    surplus = node.surplus > 0
    # A short run that led into a stretch could fill the last places that a spare joker has.
    worth_a_joker = short if surplus else needed
    used = count_at(node.rack_used[colour], number)
    for left in range(min(copies, ws.optional[tile], ws.rack[tile] - used), -1, -1):
        most_jokers = min(node.jokers, short + long) if surplus or not left else 0
        for jokers in range(most_jokers, -1, -1):
            for to_groups in range(copies - left if surplus or not jokers else 0, -1, -1):
                to_runs = copies - left - to_groups + jokers
                groups = max(node.groups, to_groups)
                if to_runs < needed or (left and to_runs < needed + long and not surplus):
                    continue
                if jokers and to_runs > max(worth_a_joker, going_on - jokers):
                    continue  # A joker would only end a long run, and a spare one can do that.
                # The jokers that are left at best, once the groups are filled.
                room = node.jokers - jokers + node.grouped + to_groups - SHORTEST_MELD * groups
                room += for_one_group if groups == 1 else for_groups
                room = min(room, node.jokers - jokers)
                if room < node.owed:
                    continue
                for cuts in range(min(long, to_runs) if surplus else 0, -1, -1):
                    child = _child(ws, parent, top + 1)
                    child.cost += left * ws.weight[tile]
                    child.groups = groups
                    child.grouped += to_groups
                    child.to_groups, child.to_runs = to_groups, to_runs
                    child.run_jokers, child.cuts = jokers, cuts
                    _advance_runs(ws, child, colour, number)
                    if number == 1 and node.needed and ws.last_place == AFTER_13:
                        child.rack_used[colour] += tally_of(used + left, AFTER_13)
                    no_joker_starts_a_run = child.runs_of_1[colour] <= to_runs - jokers
                    child.owed += _jokers_owed(ws, child, colour, number + 1)
                    top += no_joker_starts_a_run and child.owed <= room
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


@inlined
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
    node.long_runs[colour] -= count_at(node.sealed_ends[colour], number)
    node.starting[colour] = node.taken[colour] = 0
    later = ~tally_of(0xF, number)
    node.reserved_tiles[colour] &= later
    node.reserved_jokers[colour] &= later
    node.sealed_ends[colour] &= later
    node.rack_used[colour] &= later


@part
def _jokers_owed(ws: Workspace, node: Node, colour: int, number: int) -> int:
    """The jokers that the short runs will need at this number and the next, for lack of tiles."""
    free = ws.stock[colour] - node.reserved_tiles[colour]
    ones, short = node.runs_of_1[colour], node.runs_of_1[colour] + node.runs_of_2[colour]
    return max(0, short - count_at(free, number)) + max(0, ones - count_at(free, number + 1))


@inlined
def close_groups(ws: Workspace, parent: int, decision: Decision) -> int:
    """Make new groups of the tiles set aside for them, with jokers where they fall short."""
    node, top = ws.nodes[parent], parent
    for groups in range(node.grouped if node.surplus else node.groups, node.groups - 1, -1):
        jokers = max(0, SHORTEST_MELD * groups - node.grouped)
        if jokers + node.owed <= node.jokers:
            top += 1
            child = _child(ws, parent, top)
            child.jokers -= jokers
            child.starts_number, child.owed = True, 0
            child.to_groups, child.grouped, child.groups = groups, 0, 0
            _reduce_surplus(child, LONGEST_GROUP * groups - node.grouped)
    return top


@part
def final_cost(ws: Workspace, node: Node) -> int:
    """The cost of a finished sweep. Jokers with no place stay on the rack, if they may."""
    surplus, node.relies_on, node.slack = int(node.surplus), 0, ALL_POINTS
    if node.needed:
        node.slack = node.needed - 1
        return INFINITE + node.cost
    if ws.last_place == AFTER_13:
        if not can_lay_ones(ws, node):
            return INFINITE + node.cost
        surplus = surplus_after_ones(ws, node)[0]
    node.relies_on = ALL_FACTS if surplus else 0
    if surplus > min(ws.optional[JOKER], ws.rack[JOKER] - node.opening_jokers):
        return INFINITE + node.cost
    return node.cost + surplus * ws.weight[JOKER]
