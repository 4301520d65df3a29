"""The search's last step: a player who has not opened can lay nothing without an opening meld."""

from math import log1p
from typing import Annotated

from ....rules.shapes import SHORTEST_MELD
from ....solver import jit
from ....solver.structs import Array, Float32, Int64, Struct
from ....solver.tile_codes import bit_count, number_of
from ..face_sets import FACE_BIT, Unseen, draw_chance
from ..packed_shapes import PackedShapes
from .covers import GAINS, LATER_DRAWS, NONE, CoverSearch, amount, best_cover
from .placements import ESTIMATES, POINTS_LATER, RACK_BITS, SLOTS


class LegalCover(Struct):
    """Like a `Cover`, but with an opening meld if one is due."""

    deadwood_tiles: Int64
    deadwood_points: Int64
    expected: Annotated[Array[Float32], ESTIMATES]
    outs_down_to: Annotated[Array[Int64], SLOTS]
    """Entry `k` is the faces that, if drawn, could be laid with at most `k` tiles of deadwood."""
    opening_outs: Int64
    """The faces that would complete an opening meld."""


@jit.lean
def find_legal_cover(legal: LegalCover, search: CoverSearch, subset: int, opened: bool) -> None:
    """Try each opening meld with the best cover of the other tiles."""
    legal.deadwood_tiles = bit_count(subset & RACK_BITS)
    legal.deadwood_points, legal.opening_outs = amount(search, subset, POINTS_LATER), 0
    for estimate in range(ESTIMATES):
        legal.expected[estimate] = 0
    for tiles in range(SLOTS):
        legal.outs_down_to[tiles] = 0
    openings = search.placements.openings
    # Having opened is like having one opening meld, which takes no tiles.
    for index in range(1 if opened else openings.count):
        uses, outs = (0, 0) if opened else (openings.items[index].uses, openings.items[index].outs)
        if subset & uses != uses:
            continue
        legal.opening_outs |= outs
        found = NONE if outs else best_cover(search, subset ^ uses)
        if found == NONE:
            continue
        rest = search.covers[found]
        legal.deadwood_tiles = min(legal.deadwood_tiles, rest.deadwood_tiles)
        legal.deadwood_points = min(legal.deadwood_points, rest.deadwood_points)
        for estimate in range(ESTIMATES):
            expected = amount(search, uses, estimate) + rest.expected[estimate]
            legal.expected[estimate] = max(legal.expected[estimate], expected)
        for gain in range(min(GAINS, rest.deadwood_tiles + 1)):
            legal.outs_down_to[rest.deadwood_tiles - gain] |= rest.outs[gain]
    for tiles in range(1, SLOTS):
        legal.outs_down_to[tiles] |= legal.outs_down_to[tiles - 1]


@jit.lean
def opening_potential(
    faces: int, jokers: int, shapes: PackedShapes, unseen: Unseen, opening: int, draws: int
) -> float:
    """The logarithm of 1 plus the expected number of opening melds that the draws will complete.

    Unlike a placement, such a meld may lack several tiles. A joker stands for the least likely.
    """
    melds = 0.0
    for index in range(shapes.count):
        shape = shapes.all[index]
        shorter = shape.value - number_of(shape.faces[0]) if shape.length > SHORTEST_MELD else 0
        if not shorter < opening <= shape.value:
            continue
        completed, least = 1.0, 1.0
        for place in range(shape.length):
            face = FACE_BIT[shape.faces[place]]
            if not faces & face:
                drawn = max(1 - (1 - draw_chance(face, unseen)) ** min(draws, LATER_DRAWS), 0.01)
                completed, least = completed * drawn, min(least, drawn)
        melds += completed / least if jokers else completed
    return log1p(melds)
