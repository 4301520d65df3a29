"""A seat's view as one vector of small counts."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..rules import GREEK, Rules, SeatView, Tile, Tiles
from ..rules.shapes import meld_shapes
from ..rules.tiles import FACES
from .actions import INDEX

PLANES = 9


def observation_size(seats: int, rules: Rules = GREEK) -> int:
    for_takes = (2 + seats) * len(FACES) + 1 if rules.take_discard else 0
    return PLANES * len(FACES) + 2 * seats + 5 + for_takes


def observation(view: SeatView, seat: int, picked: Tiles) -> NDArray[np.int16]:
    """Nine planes with a count for each face, then the seats from this one on, then the turn.

    What is public of taken discards comes last, and only under `take_discard`.
    """
    shapes = (meld_shapes(view.rules).run_of(meld) for meld in view.table if meld.kind == "run")
    runs = [shape.faces for shape in shapes if shape]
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
    rest = [
        *view.rack_sizes[seat:],
        *view.rack_sizes[:seat],
        *view.opened[seat:],
        *view.opened[:seat],
        sum(view.stack_sizes),
        view.passes,
        *(view.turn == seat and view.phase == phase for phase in ("play", "draw", "discard")),
    ]
    parts = [_counts(planes), np.array(rest, np.int16)]
    if view.rules.take_discard:
        offer: list[Iterable[Tile]] = [
            [tile] if tile else [] for tile in (view.takeable, view.taken)
        ]
        known = [*view.known[seat:], *view.known[:seat]]
        parts += [_counts([*offer, *known]), np.array([view.takes], np.int16)]
    return np.concatenate(parts)


def _counts(planes: Sequence[Iterable[Tile]]) -> NDArray[np.int16]:
    """A count for each face, for one plane after another."""
    counts = np.zeros((len(planes), len(FACES)), np.int16)
    for plane, tiles in zip(counts, planes, strict=True):
        for tile in tiles:
            plane[INDEX[tile]] += 1
    return counts.ravel()
