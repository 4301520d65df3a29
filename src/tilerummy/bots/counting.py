"""Counting tiles in compiled code, where a set of faces is one integer with a bit for each."""

import numpy as np
from numpy.typing import NDArray

from ..rules import JOKER
from ..rules.tiles import FACES, HIGHEST
from ..solver import jit
from .partners import PARTNERS

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

WILD = int(JOKER)
CODES = WILD + 1
STRIDE = HIGHEST + 1
"""The bits of one colour. One stays clear, so that no run reaches into the next colour."""
FACE = np.zeros(CODES, np.int64)
"""The bit of each tile code."""
FACE[list(FACES)] = [1 << STRIDE * (tile // 16) + tile.number for tile in FACES]
NUMBERED_FACES = int(FACE[:WILD].sum())
NEAR = np.zeros(CODES, np.int64)
"""The partners of each tile code."""
NEAR[list(PARTNERS)] = [FACE[list(others)].sum() for others in PARTNERS.values()]
MOST_COPIES = 4


@jit.part
def ones(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@jit.part
def lowest(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return ones((bits & -bits) - 1)


@jit.entry
def unseen_layers(seen: bytes, copies: int, jokers: int) -> Ints:
    """Entry `k` is the set of faces of which more than `k` copies are still unseen."""
    counts = np.zeros(CODES, np.int64)
    for tile in seen:
        counts[tile] += 1
    layers = np.zeros(MOST_COPIES, np.int64)
    for tile in range(CODES):
        for layer in range((jokers if tile == WILD else copies) - counts[tile]):
            layers[layer] |= FACE[tile]
    return layers


@jit.lean
def share(faces: int, unseen: Ints) -> float:
    """The chance that one draw is among these faces."""
    hits = total = 0
    for layer in range(MOST_COPIES):
        hits += ones(faces & unseen[layer])
        total += ones(unseen[layer])
    return hits / max(total, 1)


@jit.part
def faces_of(tiles: bytes) -> tuple[int, int]:
    """The faces that are among these tiles, and those that are there more than once."""
    once = twice = 0
    for tile in tiles:
        twice |= once & FACE[tile]
        once |= FACE[tile]
    return once, twice


@jit.part
def supported(faces: int) -> int:
    """The numbered faces that would make a meld with two of these."""
    faces &= NUMBERED_FACES
    runs = faces << 1 & faces << 2 | faces << 1 & faces >> 1 | faces >> 1 & faces >> 2
    # Turning the four colours round brings each face's equals in the other colours onto its bit.
    one = faces >> STRIDE | faces << 3 * STRIDE
    two = faces >> 2 * STRIDE | faces << 2 * STRIDE
    three = faces >> 3 * STRIDE | faces << STRIDE
    return (runs | one & two | one & three | two & three) & NUMBERED_FACES


@jit.part
def jokers_in(tiles: bytes) -> int:
    count = 0
    for tile in tiles:
        count += tile == WILD
    return count
