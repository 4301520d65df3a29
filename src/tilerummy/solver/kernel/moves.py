"""The choices at each step. Each pushes a node's children, the most promising last."""

from ..jit import part
from .layout import COLOURS, GROUP, HIGHEST, JOKER, NEVER, Record, at, within


@part
def _child(desk: Record, parent: int, top: int) -> Record:
    desk.nodes[top] = desk.nodes[parent]
    child = desk.nodes[top]
    child.parent, child.expanded = parent, False
    child.step += 1
    return child


@part
def _house(node: Record, places: int) -> None:
    """Note that so many jokers have been laid, or that so many places for one have come free."""
    node.homeless = max(0, node.homeless - places)


@part
def choose_core(desk: Record, parent: int, step: Record) -> int:
    """Give an old meld one of the cores that start at this number, or let it wait."""
    node, top, old = desk.nodes[parent], parent, 1 << step.subject
    pending = node.pending & old
    if not pending or step.waiting_cost < NEVER:
        top += 1
        child = _child(desk, parent, top)
        child.core = -1
        if pending:
            child.cost += step.waiting_cost
            child.pending -= old * step.last
    if not pending:
        return top
    for index in range(step.end_core - 1, step.first_core - 1, -1):
        core = desk.cores[index]
        if core.jokers > node.jokers:
            continue
        child = _child(desk, parent, top + 1)
        child.core = index
        child.cost += core.cost
        child.pending -= old
        child.jokers -= core.jokers
        if core.colour == GROUP:
            _house(child, core.jokers + COLOURS - core.size)
            unlocked = core.tiles - desk.olds[step.subject].locked
            for colour in range(COLOURS):
                child.taken[colour] += unlocked >> 16 * colour + step.number & 1
        else:
            child.promised += core.jokers
            child.starting[core.colour] += 1
            child.real[core.colour] += core.real
            child.wild[core.colour] += core.wild
        fits = True
        for colour in range(COLOURS):
            wanted = child.real[colour] + (child.taken[colour] << 4 * step.number)
            fits &= within(wanted, desk.stock[colour])
        top += fits
    return top


@part
def _free(desk: Record, node: Record, colour: int, number: int) -> int:
    """The copies of a tile of the present number that no core has claimed."""
    return int(at(desk.stock[colour] - node.real[colour], number) - node.taken[colour])


@part
def share_tiles(desk: Record, parent: int, step: Record) -> int:
    """Share the copies of one tile among runs, groups and the rack, and add jokers to the runs."""
    node, top = desk.nodes[parent], parent
    colour, number = step.subject, step.number
    tile = 16 * colour + number
    free = _free(desk, node, colour, number)
    unfinished, whole = node.ones[colour] + node.twos[colour], node.whole[colour]
    needed = max(0, unfinished - node.starting[colour])
    to_follow = 0
    for later in range(colour + 1, COLOURS):
        to_follow += _free(desk, node, later, number)

    # Wasting a joker or cutting a run only pays while some joker has nowhere to go.
    wasteful = node.homeless > 0
    for left in range(min(free, desk.optional[tile]), -1, -1):
        most_jokers = min(node.jokers, unfinished + whole) if wasteful or not left else 0
        for jokers in range(most_jokers, -1, -1):
            # A joker in a run beside the tile itself in a group could be the other way round.
            for to_groups in range(free - left if wasteful or not jokers else 0, -1, -1):
                to_runs = free - left - to_groups + jokers
                groups = max(node.groups, to_groups)
                if to_runs < needed or (left and to_runs < needed + whole and not wasteful):
                    continue
                if 3 * groups > node.grouped + to_groups + to_follow + node.jokers - jokers:
                    continue
                for cuts in range(min(whole, to_runs) if wasteful else 0, -1, -1):
                    child = _child(desk, parent, top + 1)
                    child.cost += left * desk.weight[tile]
                    child.groups = groups
                    child.grouped += to_groups
                    child.to_groups, child.to_runs = to_groups, to_runs
                    child.run_jokers, child.cuts = jokers, cuts
                    _advance_runs(child, colour, number)
                    starts_on_tiles = child.ones[colour] <= to_runs - jokers
                    owed = jokers_owed(desk, child, colour, number + 1)
                    top += starts_on_tiles and owed <= child.jokers
    return top


@part
def continued(node: Record, colour: int, to_runs: int, cuts: int) -> tuple[int, int]:
    """How many runs of one tile, and how many longer ones, get one of `to_runs` tiles.

    Cores that start here take over the shortest runs. The tiles go first to the short runs that
    remain, then to the longest, and only those left over start new runs.
    """
    ones = max(0, node.ones[colour] - node.starting[colour])
    longer = min(node.twos[colour] + node.whole[colour] - cuts, to_runs - ones)
    return min(node.ones[colour], to_runs - longer), longer


@part
def _advance_runs(node: Record, colour: int, number: int) -> None:
    ones, longer = continued(node, colour, node.to_runs, node.cuts)
    new = node.to_runs - ones - longer
    core_jokers = at(node.wild[colour], number)
    node.jokers -= node.run_jokers
    node.promised -= core_jokers
    if node.homeless:
        twos = min(longer, node.twos[colour])
        taken_over = node.ones[colour] - ones + node.twos[colour] - twos
        begun, ended = new + node.starting[colour] - taken_over, node.whole[colour] - longer + twos
        room = begun * (number - 1) + ended * (HIGHEST + 1 - number)
        _house(node, node.run_jokers + core_jokers + room)
    cores = node.real[colour] + node.wild[colour]
    node.ones[colour], node.twos[colour] = new, ones
    node.whole[colour] = longer + at(cores, number) - at(cores, number + 1)
    node.starting[colour] = node.taken[colour] = 0
    node.real[colour] &= ~(15 << 4 * number)
    node.wild[colour] &= ~(15 << 4 * number)


@part
def jokers_owed(desk: Record, node: Record, colour: int, number: int) -> int:
    """The jokers that the short runs will need at this number and the next, for lack of tiles."""
    free = desk.stock[colour] - node.real[colour]
    ones, twos = node.ones[colour], node.twos[colour]
    return max(0, ones + twos - at(free, number)) + max(0, ones - at(free, number + 1))


@part
def close_groups(desk: Record, parent: int, step: Record) -> int:
    """Make new groups of the tiles set aside for them, with jokers where they fall short."""
    node, top = desk.nodes[parent], parent
    owed = 0
    for colour in range(COLOURS):
        owed += jokers_owed(desk, node, colour, step.number + 1)
    for groups in range(node.grouped if node.homeless else node.groups, node.groups - 1, -1):
        jokers = max(0, 3 * groups - node.grouped)
        if jokers + owed <= node.jokers:
            top += 1
            child = _child(desk, parent, top)
            child.jokers -= jokers
            child.to_groups, child.grouped, child.groups = groups, 0, 0
            _house(child, COLOURS * groups - node.grouped)
    return top


@part
def final_cost(desk: Record, node: Record) -> int:
    """The cost of a finished sweep. Jokers with no place stay on the rack, if they may."""
    if node.homeless > desk.optional[JOKER]:
        return NEVER
    return int(node.cost + node.homeless * desk.weight[JOKER])
