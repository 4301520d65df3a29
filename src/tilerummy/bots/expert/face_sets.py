"""Counting tiles in compiled code. A *face set* is an integer with one bit for each face."""

import numpy as np
from numpy.typing import NDArray

from ...rules.tiles import FACES
from ...solver import jit
from ...solver.tile_codes import CODES, JOKER, bit_count, points_of

FACE_BIT = np.zeros(CODES, np.int64)
"""By tile code: the set of that face alone."""
FACE_BIT[list(FACES)] = 1 << np.arange(len(FACES))

Unseen = NDArray[np.int64]
"""Entry `k` is the faces with more than `k` copies that may be in the pool."""


@jit.entry
def count_unseen(seen: bytes, copies: int, jokers: int) -> Unseen:
    counts = np.zeros(CODES, np.int64)
    for tile in seen:
        counts[tile] += 1
    unseen = np.zeros(max(copies, jokers), np.int64)
    for tile in range(CODES):
        for copy in range((jokers if tile == JOKER else copies) - counts[tile]):
            unseen[copy] |= FACE_BIT[tile]
    return unseen


@jit.entry
def mean_points(unseen: Unseen, joker_penalty: int) -> float:
    """What an unseen tile costs on average, if it is left on a rack."""
    points = 0.0
    for tile in range(CODES):
        points += draw_chance(FACE_BIT[tile], unseen) * points_of(tile, joker_penalty)
    return points


@jit.lean
def draw_chance(faces: int, unseen: Unseen) -> float:
    """The chance that one draw is among these faces."""
    hits = total = 0
    for copy in range(len(unseen)):
        hits += bit_count(faces & unseen[copy])
        total += bit_count(unseen[copy])
    return hits / max(total, 1)


@jit.lean
def count_faces(tiles: bytes) -> tuple[int, int, int]:
    """The faces among these tiles, those that are there more than once, and how many jokers."""
    once = twice = jokers = 0
    for tile in tiles:
        twice |= once & FACE_BIT[tile]
        once |= FACE_BIT[tile]
        jokers += tile == JOKER
    return once, twice, jokers
