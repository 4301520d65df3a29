"""Features for rules without discards, where every drawn tile has to be laid.

Going out then depends on the rack and the table taken together, which no play changes, and above
all on the *stuck* tiles: those that even the fullest play would leave.
"""

from math import sqrt
from typing import NamedTuple

from ....solver import jit
from ....solver.structs import Array
from ....solver.tile_codes import bit_count, points_of
from ..face_sets import FACE_BIT, Unseen, count_faces, draw_chance
from ..packed_shapes import PackedShapes, meldable


class StuckFeatures(NamedTuple):
    tiles: float
    sqrt_tiles: float
    at_most_0: float
    at_most_1: float
    at_most_2: float
    at_most_3: float
    points: float
    isolated_faces: float  # Stuck faces that are in no meld of three from rack and table.
    all_isolated_faces: float  # Stuck or not.
    isolated_duplicates: float  # The same, among the faces that are there more than once.
    out_chance: float  # Of an out for any stuck tile.
    hardest_out_chance: float  # For the tile with the fewest.
    difficulty: float  # A sum over the stuck tiles, in which one with fewer outs counts more.
    meldable_chance: float  # Of a tile that makes a meld with any two of rack and table.
    uncontested_chance: float  # The same, where no copy of it is there to want the same two.
    all_tiles: float  # On rack and table.
    all_jokers: float


@jit.entry
def stuck_features(
    tiles: bytes, stuck: bytes, shapes: Array[PackedShapes], unseen: Unseen, joker_penalty: int
) -> StuckFeatures:
    """`tiles` are those of rack and table, the stuck ones included."""
    faces, twice, jokers = count_faces(tiles)
    thirds, thirds_twice = meldable(faces, shapes[0]), meldable(twice, shapes[0])
    points = all_outs = 0
    hardest, difficulty = 1.0, 0.0
    for tile in stuck:
        points += points_of(tile, joker_penalty)
        outs = _outs(tile, faces, shapes[0])
        all_outs |= outs
        hardest = min(hardest, draw_chance(outs, unseen) * 8)
        difficulty += 1 / (1 + 30 * draw_chance(outs, unseen))
    return StuckFeatures(
        tiles=len(stuck) / 8,
        sqrt_tiles=sqrt(len(stuck)) / 2,
        at_most_0=len(stuck) <= 0,
        at_most_1=len(stuck) <= 1,
        at_most_2=len(stuck) <= 2,
        at_most_3=len(stuck) <= 3,
        points=points / 50,
        isolated_faces=bit_count(count_faces(stuck)[0] & ~thirds) / 3,
        all_isolated_faces=bit_count(faces & ~thirds) / 3,
        isolated_duplicates=bit_count(twice & ~thirds_twice) / 6,
        out_chance=draw_chance(all_outs, unseen) * 3,
        hardest_out_chance=hardest,
        difficulty=difficulty / 2,
        meldable_chance=draw_chance(thirds, unseen) * 2,
        uncontested_chance=draw_chance(thirds & ~faces | thirds_twice, unseen) * 2,
        all_tiles=len(tiles) / 50,
        all_jokers=jokers,
    )


@jit.lean
def _outs(tile: int, faces: int, shapes: PackedShapes) -> int:
    """The faces that would make a meld of three with this tile and one of `faces`.

    If `faces` has such a meld already, its tiles are needed elsewhere, and any partner may help.
    """
    outs = 0
    for index in range(shapes.triple_count):
        others = shapes.triples[index] ^ FACE_BIT[tile]
        if shapes.triples[index] & FACE_BIT[tile] and others & faces:
            outs |= others & ~faces if others & ~faces else shapes.partners[tile]
    return outs
