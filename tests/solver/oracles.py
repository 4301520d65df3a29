"""Slow ways to the best play that share nothing with the kernel."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linear_sum_assignment, milp
from scipy.sparse import lil_array

from tilerummy.rules import JOKER, Tile, Tiles, read_meld
from tilerummy.rules.locked import whole_within
from tilerummy.rules.successors import is_locked, kept


def possible_melds(tiles, rules):
    """Every meld that these tiles could form, with its jokers in every position."""
    faces, jokers = set(tiles), tiles.count(JOKER)
    numbers = [*range(1, 14), *[1] * rules.one_after_13]
    runs = [
        [Tile.of(colour, number) for number in numbers[start : start + size]]
        for colour in range(4)
        for size in range(3, 14)
        for start in range(len(numbers) + 1 - size)
    ]
    groups = [
        [Tile.of(colour, number) for colour in colours]
        for number in range(1, 14)
        for size in (3, 4)
        for colours in combinations(range(4), size)
    ]
    melds = {}
    for full in runs + groups:
        lacking = [tile for tile in full if tile not in faces]
        there = [tile for tile in full if tile in faces]
        for count in range(min(jokers - len(lacking), len(there) - 1) + 1):
            for replaced in combinations(there, count):
                row = [JOKER if tile in (*lacking, *replaced) else tile for tile in full]
                # The order can decide between a group and a run.
                for order in [row] if full in runs else set(permutations(row)):
                    meld = read_meld(order, rules)
                    melds[meld.key] = meld
    return list(melds.values())


def arrangements(position, rules):
    """Every table that holds the old tiles and at least one of the rack, with the tiles laid."""
    melds = possible_melds(position.table.tiles + position.rack, rules)

    def arrange(tiles, spare, table, start):
        if not tiles or tiles[0] == JOKER:
            if not tiles.without(spare) and (laid := spare.without(tiles)):
                yield laid, table
            return
        first = tiles[0]
        for index in range(start, len(melds)):
            if first in melds[index] and not melds[index].without(tiles):
                rest = tiles.without(melds[index])
                yield from arrange(
                    rest, spare, [*table, melds[index]], index if first in rest else 0
                )
        copies = [first] * tiles.count(first)
        if len(copies) <= spare.count(first):
            yield from arrange(tiles.without(copies), spare.without(copies), table, 0)

    everything = Tiles(sorted(position.table.tiles + position.rack))
    return arrange(everything, position.rack, [], 0)


def is_whole(old, meld, rules):
    return not old.without(meld) and (not is_locked(old, rules) or bool(whole_within(old, meld)))


def needs_successor(old, rules):
    return rules.rearrange == "keep-three" or is_locked(old, rules)


def succeeds(old, meld, rules):
    return bool(whole_within(old, meld)) if is_locked(old, rules) else len(kept(old, meld)) >= 3


@cache
def _merit(old, meld, rules):
    served = needs_successor(old, rules) and succeeds(old, meld, rules)
    return 100 * served + is_whole(old, meld, rules)


def melds_whole(before, after, rules):
    """The most old melds that are whole when each has a new meld to itself, if it needs one."""
    merits = np.array([[_merit(old, meld, rules) for meld in after] for old in before], ndmin=2)
    best = merits[linear_sum_assignment(merits, maximize=True)].sum()
    return best - 100 * sum(needs_successor(old, rules) for old in before)


def integer_programme(position, rules):
    """The most tiles that an opened player can lay, and then the most melds that can stay whole."""
    table = position.table
    counts = Counter(table.tiles + position.rack)
    faces = {face: row for row, face in enumerate(counts)}
    # A column is a new meld, the old one that it succeeds if any, and whether that is whole in it.
    columns = []
    for meld in possible_melds(table.tiles + position.rack, rules):
        if len(meld) < 6 or meld.count(JOKER) > 2:  # Any other run can be cut in two.
            columns.append((meld, None, False))
        for place, old in enumerate(table):
            whole = is_whole(old, meld, rules)
            if whole or (needs_successor(old, rules) and succeeds(old, meld, rules)):
                columns.append((meld, place, whole))
    matrix = lil_array((len(faces) + len(table), len(columns)))
    for column, (meld, place, _) in enumerate(columns):
        for tile in meld:
            matrix[faces[tile], column] += 1
        if place is not None:
            matrix[len(faces) + place, column] = 1
    least = [table.tiles.count(face) for face in faces]
    least += [needs_successor(old, rules) for old in table]
    most = [*counts.values()] + [1] * len(table)
    result = milp(
        [-(100 * len(meld) + whole) for meld, _, whole in columns],
        constraints=LinearConstraint(matrix, least, most),
        integrality=np.ones(len(columns)),
        bounds=Bounds(0, rules.copies),
        options={"mip_rel_gap": 0},
    )
    tiles, whole = divmod(round(-result.fun), 100)
    return tiles - len(table.tiles), whole
