"""Features of the routes by which a rack can go out, under rules with discards."""

import threading
from math import log
from typing import NamedTuple, cast

import numpy as np

from ....solver import jit
from ....solver.structs import Array, dtype_of
from ..network import Floats
from ..routes.pieces import NO_TILES, find_pieces
from ..routes.sums import SCALES, RouteSearch, sum_routes
from .rack import NO_DISCARD, RackContext


class RoutesFeatures(NamedTuple):
    """The logarithm of the routes' total weight, on each of `routes.sums.SCALES` in turn."""

    shortest: float
    one_draw: float
    three_draws: float
    eight_draws: float
    broad_one_draw: float
    broad_four_draws: float
    narrow_three_draws: float
    narrow_eight_draws: float


LEAST_WEIGHT = 1e-35
"""What a rack without routes counts as."""


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.searches = cast(Array[RouteSearch], np.zeros(1, dtype_of(RouteSearch)))


_THREAD = _PerThread()


def routes_features(rack: bytes, discards: bytes, edits: bytes, context: RackContext) -> Floats:
    """A row for the rack less each of `discards`, or one row for NO_DISCARD.

    The rack is `by_number`.
    """
    rows = np.empty((len(discards), SCALES), np.float32)
    _fill_rows(rows, _THREAD.searches, rack, discards, edits, context, discards != NO_DISCARD)
    return rows


@jit.entry
def _fill_rows(
    rows: Floats,
    searches: Array[RouteSearch],
    rack: bytes,
    discards: bytes,
    edits: bytes,
    context: RackContext,
    throw: bool,
) -> None:
    shapes, unseen, opening, _, _, opening_jokers = context
    search = searches[0]
    find_pieces(search.pieces, rack, edits, shapes[0], unseen, opening, opening_jokers)
    sum_routes(search, len(rack), unseen, opening == 0, throw)
    for row in range(len(discards)):
        place = search.pieces.place[discards[row]] if throw else NO_TILES
        for scale in range(SCALES):
            rows[row, scale] = log(search.totals[place * SCALES + scale] + LEAST_WEIGHT) / 10
