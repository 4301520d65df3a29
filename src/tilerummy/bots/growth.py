"""How a rack stands when there are no discards, so that every drawn tile has to be laid.

Going out then depends on the rack and the table taken together, and above all on the stuck
tiles: those that even the best play would leave.
"""

import numpy as np

from ..solver import jit
from .counting import (
    CODES,
    FACE,
    NEAR,
    WILD,
    Floats,
    Ints,
    faces_of,
    jokers_in,
    ones,
    share,
    supported,
)


@jit.entry
def growth(tiles: bytes, stuck: bytes, unseen: Ints, joker_penalty: int) -> Floats:
    """Figures for the `tiles` of rack and table, which no choice of play changes."""
    faces, twice = faces_of(tiles)
    stuck_faces, _ = faces_of(stuck)
    stuck_cost = rescuers = 0
    hardest, together = 1.0, 0.0
    for tile in stuck:
        stuck_cost += joker_penalty if tile == WILD else tile % 16
        rescue = 0
        for other in range(CODES):
            if (
                NEAR[tile] & FACE[other]
                and supported(faces & NEAR[tile] | FACE[other]) & FACE[tile]
            ):
                rescue |= FACE[other]
        rescuers |= rescue
        hardest = min(hardest, share(rescue, unseen) * 8)
        together += 1 / (1 + 30 * share(rescue, unseen))
    figures = (
        len(stuck) / 8,
        np.sqrt(len(stuck)) / 2,
        (len(stuck) <= 0) * 1.0,
        (len(stuck) <= 1) * 1.0,
        (len(stuck) <= 2) * 1.0,
        (len(stuck) <= 3) * 1.0,
        stuck_cost / 50,
        ones(stuck_faces & ~supported(faces)) / 3,
        ones(faces & ~supported(faces)) / 3,
        ones(twice & ~supported(twice)) / 6,
        share(rescuers, unseen) * 3,
        hardest,
        together / 2,
        share(supported(faces), unseen) * 2,
        share(supported(faces) & ~faces | supported(twice), unseen) * 2,
        len(tiles) / 50,
        jokers_in(tiles) * 1.0,
    )
    return np.array(figures, np.float32)
