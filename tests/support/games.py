"""Random rules, chosen deals and careless but legal players, with no solver."""

from itertools import combinations

from tilerummy.rules import (
    GREEK,
    Discard,
    Draw,
    Lay,
    Pass,
    Rules,
    Take,
    Tiles,
    check,
    parse_tiles,
    read_meld,
    shuffled,
)
from tilerummy.rules.options import CHOICES
from tilerummy.rules.round import RACK_SIZE


def random_rules(rng):
    options = {name: rng.choice(choices) for name, choices in CHOICES.items()}
    return Rules(**options | {"take_discard": options["take_discard"] and options["discard"]})


def stacked_deal(*racks, pool="", rules=GREEK, seed=0):
    """A deal in which each seat's rack, and then the pool, begins with the given tiles."""
    wanted = [parse_tiles(text) for text in (*racks, pool)]
    rest = list(shuffled(rules, seed).without(tile for tiles in wanted for tile in tiles))
    order = []
    for rack in wanted[:-1]:
        order += [*rack, *(rest.pop() for _ in range(RACK_SIZE - len(rack)))]
    return Tiles([*order, *wanted[-1], *rest])


def random_action(seen, rng):
    """A legal action for the seat whose view this is."""
    if seen.phase == "play" and rng.random() < 0.8:
        for table in _simple_plays(seen.table, seen.rack[-16:], seen.rules):
            if not check(seen.position, table, seen.rules):
                return Lay(table)
    if seen.discardable:
        return Discard(rng.choice(seen.discardable))
    if seen.takeable and rng.random() < 0.5:
        return Take()
    stacks = [index for index, size in enumerate(seen.stack_sizes) if size]
    return Draw(rng.choice(stacks)) if seen.can_draw else Pass()


def _simple_plays(table, rack, rules):
    for three in combinations(sorted(rack, reverse=True), 3):
        if meld := read_meld(three, rules):
            yield [*table, meld]
    for place, old in enumerate(table):
        for tile in rack:
            if meld := read_meld((*old, tile), rules):
                yield [*table[:place], meld, *table[place + 1 :]]
