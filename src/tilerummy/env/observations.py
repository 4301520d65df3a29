"""A seat's view as one vector of small counts."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..rules import SeatView, Tile, Tiles
from ..rules.tiles import FACES
from .actions import INDEX

PLANES = 9


def observation_size(seats: int) -> int:
    return PLANES * len(FACES) + 2 * seats + 5


def observation(view: SeatView, seat: int, picked: Tiles) -> NDArray[np.int16]:
    """Nine planes with a count for each face, then the seats from this one on, then the turn."""
    runs = [
        sorted(run.stands_for.union(run))[: len(run)] for run in view.table if run.kind == "run"
    ]
    planes: list[Iterable[Tile]] = [
        view.rack,
        picked,
        [] if view.drawn is None else [view.drawn],
        view.discards,
        view.table.tiles,
        (tile for meld in view.table if meld.kind == "group" for tile in meld),
        (run[0] for run in runs),
        (run[-1] for run in runs),
        (tile for meld in view.table for tile in meld.stands_for),
    ]
    counts = np.zeros((PLANES, len(FACES)), np.int16)
    for plane, tiles in zip(counts, planes, strict=True):
        for tile in tiles:
            plane[INDEX[tile]] += 1
    rest = [
        *view.rack_sizes[seat:],
        *view.rack_sizes[:seat],
        *view.opened[seat:],
        *view.opened[:seat],
        sum(view.stack_sizes),
        view.passes,
        *(view.turn == seat and view.phase == phase for phase in ("play", "draw", "discard")),
    ]
    return np.concatenate([counts.ravel(), np.array(rest, np.int16)])
