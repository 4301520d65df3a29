"""Features of the rack under rules with discards, where it never grows and has to be improved."""

import threading
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple, cast

import numpy as np

from ....rules.round import RACK_SIZE
from ....solver import jit
from ....solver.structs import Array, Struct, dtype_of
from ....solver.tile_codes import HIGHEST, JOKER, bit_count, number_of, points_of
from ..face_sets import FACE_BIT, Unseen, draw_chance
from ..network import Floats
from ..packed_shapes import PackedShapes
from ..rack_search.covers import MAX_COVERS, CoverSearch, amount, best_cover, start_search
from ..rack_search.opening import LegalCover, find_legal_cover, opening_potential
from ..rack_search.placements import (
    POINTS_LATER,
    RACK_BITS,
    TILES_LATER,
    TILES_SOON,
    find_placements,
)

NO_DISCARD = b"\0"


class RackFeatures(NamedTuple):
    """Deadwood is counted in tiles. `soon` and `later` are its expected values after more draws."""

    progress_chance: float  # Of less deadwood, or of an opening meld if the rack lacks one.
    size: float
    points: float
    jokers: float
    unopened: float
    can_open: float  # Also true once opened.
    opening_chance: float  # This and the next are 0 if it can open.
    opening_potential: float
    deadwood: float
    deadwood_points: float
    sqrt_deadwood_points: float
    deadwood_soon: float
    deadwood_later: float
    deadwood_points_later: float
    # `free_` features are counted as if the player had opened.
    free_deadwood: float
    free_deadwood_points: float
    free_deadwood_soon: float
    free_deadwood_later: float
    free_deadwood_points_later: float
    sqrt_free_deadwood_soon: float
    sqrt_free_deadwood_later: float
    free_deadwood_partner_chance: float
    free_deadwood_pairs: float  # Of partners within it.
    free_deadwood_duplicates: float
    free_deadwood_highest: float
    free_gain_0_chance: float  # Of a tile that can be laid, with at least so much less deadwood.
    free_gain_1_chance: float
    free_gain_2_chance: float
    free_gain_3_chance: float
    deadwood_at_most_0: float
    deadwood_at_most_1: float
    deadwood_at_most_2: float
    deadwood_at_most_3: float
    deadwood_at_most_4: float
    deadwood_at_most_5: float
    deadwood_at_most_6: float
    # `within` is the chance of at most so much deadwood after the next draw. `down_to` is the same,
    # but 0 if the rack is there already.
    sqrt_within_0_chance: float
    down_to_0_chance: float
    sqrt_within_1_chance: float
    down_to_1_chance: float
    sqrt_within_2_chance: float
    down_to_2_chance: float
    sqrt_within_3_chance: float
    down_to_3_chance: float
    sqrt_within_4_chance: float
    down_to_4_chance: float


class RackContext(NamedTuple):
    shapes: Array[PackedShapes]
    unseen: Unseen
    opening: int
    """What one meld must be worth to open, or 0 if the player has opened."""
    joker_penalty: int
    draws: int
    """How many this seat has left."""
    opening_jokers: bool = True


class RackWorkspace(Struct):
    search: CoverSearch
    legal: LegalCover


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspaces = cast(Array[RackWorkspace], np.zeros(1, dtype_of(RackWorkspace)))


_THREAD = _PerThread()


_ORDER = sorted(range(256), key=lambda code: (code >= JOKER, number_of(code), code))
_RANK = [_ORDER.index(code) for code in range(256)]


def by_number(tiles: Iterable[int]) -> bytes:
    """In this order, tiles that share a meld lie close together, which keeps the searches small."""
    return bytes(sorted(tiles, key=_RANK.__getitem__))


def rack_features(rack: bytes, discards: bytes, edits: bytes, context: RackContext) -> Floats:
    """A row of `RackFeatures` for the rack less each of `discards`, or one row for NO_DISCARD.

    The rack is `by_number`.
    """
    rows = np.empty((len(discards), len(RackFeatures._fields)), np.float32)
    if not _fill_rows(rows, _THREAD.workspaces, rack, discards, edits, context):
        _fill_rows(rows, _THREAD.workspaces, rack, discards, b"", context)  # Without the table.
    return rows


@jit.entry
def _fill_rows(
    rows: Floats,
    workspaces: Array[RackWorkspace],
    rack: bytes,
    discards: bytes,
    edits: bytes,
    context: RackContext,
) -> bool:
    """Returns whether the search had room enough."""
    shapes, unseen, opening, joker_penalty, draws, opening_jokers = context
    search, legal = workspaces[0].search, workspaces[0].legal
    for slot in range(len(rack)):
        search.points[slot] = points_of(rack[slot], joker_penalty)
    find_placements(search.placements, rack, edits, shapes[0], opening, opening_jokers)
    start_search(search, len(rack), unseen, draws)
    for row in range(len(discards)):
        subset = ~RACK_BITS | (1 << len(rack)) - 1
        for slot in range(len(rack)):
            if rack[slot] == discards[row]:
                subset ^= 1 << slot
                break
        find_legal_cover(legal, search, subset, opening == 0)
        features = _features(search, legal, subset, rack, context)
        for column in range(len(features)):
            rows[row, column] = features[column]
    return search.count < MAX_COVERS


@jit.lean
def _features(
    search: CoverSearch, legal: LegalCover, subset: int, rack: bytes, context: RackContext
) -> RackFeatures:
    """Numba can loop over the fields only if all are floats, and has no `float` of a bool."""
    shapes, unseen, opening, _, draws, opening_jokers = context
    free = search.covers[best_cover(search, subset)]  # If out of room, the caller drops the result.
    faces = jokers = dead_faces = dead_partners = pairs = duplicates = highest = 0
    for slot in range(len(rack)):
        face, partners = FACE_BIT[rack[slot]], shapes[0].partners[rack[slot]]
        if subset >> slot & 1:
            faces |= face
            jokers += rack[slot] == JOKER
        if free.deadwood_slots >> slot & 1:
            pairs += bit_count(dead_faces & partners)
            duplicates += dead_faces & face != 0
            dead_faces, dead_partners = dead_faces | face, dead_partners | partners
            highest = max(highest, search.points[slot])

    size, points = bit_count(subset & RACK_BITS), amount(search, subset, POINTS_LATER)
    deadwood = legal.deadwood_tiles
    can_open = not opening or deadwood < size
    if can_open:
        progress, potential = draw_chance(legal.outs_down_to[max(deadwood - 1, 0)], unseen), 0.0
    else:
        progress = draw_chance(legal.opening_outs, unseen)
        helping = jokers * opening_jokers
        potential = opening_potential(faces, helping, shapes[0], unseen, opening, draws)
    return RackFeatures(
        progress_chance=progress * 4,
        size=size / RACK_SIZE,
        points=points / 100,
        jokers=jokers * 1.0,
        unopened=(opening > 0) * 1.0,
        can_open=can_open * 1.0,
        opening_chance=progress * (not can_open) * 6,
        opening_potential=potential,
        deadwood=deadwood / 7,
        deadwood_points=legal.deadwood_points / 50,
        sqrt_deadwood_points=sqrt(legal.deadwood_points) / 7,
        deadwood_soon=(size - legal.expected[TILES_SOON]) / 7,
        deadwood_later=(size - legal.expected[TILES_LATER]) / 7,
        deadwood_points_later=(points - legal.expected[POINTS_LATER]) / 50,
        free_deadwood=free.deadwood_tiles / 7,
        free_deadwood_points=free.deadwood_points / 50,
        free_deadwood_soon=(size - free.expected[TILES_SOON]) / 7,
        free_deadwood_later=(size - free.expected[TILES_LATER]) / 7,
        free_deadwood_points_later=(points - free.expected[POINTS_LATER]) / 50,
        sqrt_free_deadwood_soon=sqrt(max(size - free.expected[TILES_SOON], 0.0)) / 2,
        sqrt_free_deadwood_later=sqrt(max(size - free.expected[TILES_LATER], 0.0)) / 2,
        free_deadwood_partner_chance=draw_chance(dead_partners, unseen) * 2,
        free_deadwood_pairs=pairs / 5,
        free_deadwood_duplicates=duplicates * 1.0,
        free_deadwood_highest=highest / HIGHEST,
        free_gain_0_chance=draw_chance(free.outs[0], unseen) * 4,
        free_gain_1_chance=draw_chance(free.outs[1], unseen) * 4,
        free_gain_2_chance=draw_chance(free.outs[2], unseen) * 4,
        free_gain_3_chance=draw_chance(free.outs[3], unseen) * 4,
        deadwood_at_most_0=(deadwood <= 0) * 1.0,
        deadwood_at_most_1=(deadwood <= 1) * 1.0,
        deadwood_at_most_2=(deadwood <= 2) * 1.0,
        deadwood_at_most_3=(deadwood <= 3) * 1.0,
        deadwood_at_most_4=(deadwood <= 4) * 1.0,
        deadwood_at_most_5=(deadwood <= 5) * 1.0,
        deadwood_at_most_6=(deadwood <= 6) * 1.0,
        sqrt_within_0_chance=sqrt(_within(legal, 0, unseen)) * 2,
        down_to_0_chance=_within(legal, 0, unseen) * (deadwood > 0) * 4,
        sqrt_within_1_chance=sqrt(_within(legal, 1, unseen)) * 2,
        down_to_1_chance=_within(legal, 1, unseen) * (deadwood > 1) * 4,
        sqrt_within_2_chance=sqrt(_within(legal, 2, unseen)) * 2,
        down_to_2_chance=_within(legal, 2, unseen) * (deadwood > 2) * 4,
        sqrt_within_3_chance=sqrt(_within(legal, 3, unseen)) * 2,
        down_to_3_chance=_within(legal, 3, unseen) * (deadwood > 3) * 4,
        sqrt_within_4_chance=sqrt(_within(legal, 4, unseen)) * 2,
        down_to_4_chance=_within(legal, 4, unseen) * (deadwood > 4) * 4,
    )


@jit.lean
def _within(legal: LegalCover, tiles: int, unseen: Unseen) -> float:
    return 1.0 if legal.deadwood_tiles <= tiles else draw_chance(legal.outs_down_to[tiles], unseen)
