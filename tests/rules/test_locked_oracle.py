"""Locked jokers against a brute force that follows the rule's wording, and shares no code with it.

The referee looks for a part of a row. This cuts each run into melds in every possible way, and
hands the pieces out to the old melds in every possible way.
"""

from collections import Counter
from itertools import chain, product
from random import Random

from tests.support.plays import random_play
from tilerummy.rules import JOKER, Tile, Tiles, check

NUMBERS = [*range(1, 14), 1]


def places(meld):
    """For each tile of a meld: the tile, and the faces that may lie in its place."""
    anchor = next(place for place, tile in enumerate(meld) if tile != JOKER)
    colour, number = meld[anchor].colour, meld[anchor].number
    if meld.kind == "group":
        lacking = {Tile.of(other, number) for other in range(4)} - set(meld)
        return [(tile, lacking if tile == JOKER else {tile}) for tile in meld]
    start = (13 if number == 1 and anchor else number - 1) - anchor
    return [(tile, {Tile.of(colour, NUMBERS[start + i])}) for i, tile in enumerate(meld)]


def cuts(spots):
    """Every way to cut a run into stretches of three or more."""
    yield [spots]
    for size in range(3, len(spots) - 2):
        yield from ([spots[:size], *rest] for rest in cuts(spots[size:]))


def is_whole(old, kind, piece):
    tiles = [tile for tile, _ in piece]
    if kind != old.kind:
        return False
    if kind == "group":
        others = Tiles(tiles).without(tile for tile in old if tile != JOKER)
        stand_ins = [tile for tile in others if tile == JOKER or tile in old.stands_for]
        return set(old) - {JOKER} <= set(tiles) and len(stand_ins) >= old.count(JOKER)
    return any(
        all(
            faces == new_faces and tile in (JOKER, new)
            for (tile, faces), (new, new_faces) in zip(places(old), piece[start:], strict=False)
        )
        for start in range(len(piece) - len(old) + 1)
    )


def keeps_three(old, kind, piece):
    tiles = [tile for tile, _ in piece]
    stand_ins = sum(tile == JOKER or tile in old.stands_for for tile in tiles)
    own = len(set(old) & set(tiles) - {JOKER})
    return set(tiles) != {JOKER} and own + min(stand_ins, old.count(JOKER)) >= 3


def can_match(options):
    """Whether each of these sets can give up a member of its own."""
    return not options or any(
        can_match([others - {chosen} for others in options[1:]]) for chosen in options[0]
    )


def is_legal(table, rows, keep_three):
    needs = [(old, is_whole if JOKER in old else keeps_three) for old in table]
    needs = [need for need in needs if keep_three or need[1] is is_whole]
    ways = [[[(row.kind, piece) for piece in cut] for cut in cuts(places(row))] for row in rows]
    for way in product(*ways):
        pieces = list(chain(*way))
        options = [
            {n for n, piece in enumerate(pieces) if fits(old, *piece)} for old, fits in needs
        ]
        if can_match(sorted(options, key=len)):
            return True
    return False


def test_verdicts_match_the_brute_force():
    rng, seen = Random(3), Counter()
    for _ in range(900):
        options = {"locked_jokers": True, "one_after_13": rng.random() < 0.5}
        play = random_play(rng, False, True, options, highest=rng.choice([4, 7, 9]))
        table, rules = play.position.table, play.rules
        if JOKER not in table.tiles or len(table) > 6 or sum(len(r) > 5 for r in play.after) > 3:
            continue
        found = {problem.code for problem in check(play.position, play.after, rules)}
        legal = is_legal(table, play.after, rules.rearrange == "keep-three")
        assert legal == found.isdisjoint({"locked-joker", "keep-three"}), play.case()
        seen[legal, rules.rearrange] += 1
    assert len(seen) == 4 and min(seen.values()) > 5, seen
