"""Random rules, chosen deals and careless but legal players, with no solver."""

from itertools import combinations

from tilerummy.rules import (
    GREEK,
    Discard,
    Draw,
    Lay,
    Pass,
    Rules,
    Tiles,
    check,
    parse_tiles,
    read_meld,
    shuffled,
)
from tilerummy.rules.options import CHOICES
from tilerummy.rules.round import RACK_SIZE


def random_rules(rng):
    return Rules(**{name: rng.choice(choices) for name, choices in CHOICES.items()})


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
    if seen.phase == "discard":
        return Discard(rng.choice(seen.rack))
    if seen.phase == "play" and rng.random() < 0.8:
        for table in _simple_plays(seen.table, seen.rack[-16:]):
            if not check(seen.position, table, seen.rules):
                return Lay(table)
    stacks = [index for index, size in enumerate(seen.stack_sizes) if size]
    return Draw(rng.choice(stacks)) if stacks else Pass()


def _simple_plays(table, rack):
    for three in combinations(sorted(rack, reverse=True), 3):
        if meld := read_meld(three):
            yield [*table, meld]
    for place, old in enumerate(table):
        for tile in rack:
            if meld := read_meld((*old, tile)):
                yield [*table[:place], meld, *table[place + 1 :]]
