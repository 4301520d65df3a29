"""Slow ways to the best play that share nothing with the kernel."""

from collections import Counter
from itertools import combinations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import lil_array

from tilerummy.rules import JOKER, Tile, Tiles, read_meld
from tilerummy.rules.successors import kept


def possible_melds(tiles):
    """Every meld that these tiles could form, with its jokers in every position."""
    faces, jokers = set(tiles), tiles.count(JOKER)
    runs = [
        [Tile.of(colour, number) for number in range(first, last + 1)]
        for colour in range(4)
        for first in range(1, 12)
        for last in range(first + 2, 14)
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
                meld = read_meld(row if full in runs else sorted(row, reverse=True))
                melds[meld.key] = meld
    return list(melds.values())


def arrangements(position):
    """Every table that holds the old tiles and at least one of the rack, with the tiles laid."""
    melds = possible_melds(position.table.tiles + position.rack)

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


def melds_whole(before, after):
    """The most old melds that can each be matched with a new one that holds all its tiles."""
    owners = {}

    def match(old, seen):
        for new, meld in enumerate(after):
            if new not in seen and not before[old].without(meld):
                seen.add(new)
                if new not in owners or match(owners[new], seen):
                    owners[new] = old
                    return True
        return False

    return sum(match(old, set()) for old in range(len(before)))


def integer_programme(position, rules):
    """The most tiles that an opened player can lay, and then the most melds that can stay whole."""
    table, keep_three = position.table, rules.rearrange == "keep-three"
    counts = Counter(table.tiles + position.rack)
    faces = {face: row for row, face in enumerate(counts)}
    # A column is a new meld, the old one that it succeeds if any, and whether that is whole in it.
    columns = []
    for meld in possible_melds(table.tiles + position.rack):
        if len(meld) < 6 or meld.count(JOKER) > 2:  # Any other run can be cut in two.
            columns.append((meld, None, False))
        for place, old in enumerate(table):
            whole = not old.without(meld)
            if whole or (keep_three and len(kept(old, meld)) >= 3):
                columns.append((meld, place, whole))
    matrix = lil_array((len(faces) + len(table), len(columns)))
    for column, (meld, place, _) in enumerate(columns):
        for tile in meld:
            matrix[faces[tile], column] += 1
        if place is not None:
            matrix[len(faces) + place, column] = 1
    least = [table.tiles.count(face) for face in faces] + [keep_three] * len(table)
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
