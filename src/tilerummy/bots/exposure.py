"""What a table gives the other players, and how much of that a play has just added."""

import numpy as np

from ..solver import jit
from .counting import FACE, WILD, Floats, Ints, faces_of, jokers_in, ones, share, supported
from .offers import ADD, OFFER_BYTES, SPARE, SWAP


@jit.entry
def exposure(
    before: bytes,
    after: bytes,
    offers_before: bytes,
    offers_after: bytes,
    unseen: Ints,
    fewest: int,
) -> Floats:
    """Figures for a table's tiles before and after a play. `fewest` is the shortest other rack.

    What is new matters most: an opponent has usually laid whatever fitted the table before.
    """
    faces_before, laid = faces_of(before)[0], len(after) - len(before)
    faces, twice = faces_of(after)
    fit_before, _, spare_before = _openings(offers_before)
    fit, swaps, spare = _openings(offers_after)
    reach = share(supported(faces), unseen)
    figures = (
        len(after) / 40,
        jokers_in(after) * 1.0,
        laid / 10,
        np.sqrt(laid) / 2,
        (jokers_in(after) - jokers_in(before)) * 1.0,
        share(fit, unseen) * 3,
        share(fit & ~fit_before, unseen) * 5,
        share(fit, unseen) * 3 / fewest,
        share(fit & ~fit_before, unseen) * 5 / fewest,
        share(swaps, unseen) * 10,
        ones(spare) / 8,
        ones(spare & ~spare_before) / 4,
        reach * 2,
        reach**fewest * 2,
        share(supported(faces) & ~supported(faces_before), unseen) * 5,
        share(supported(twice | spare), unseen) * 3,
        share(FACE[WILD], unseen) * 30,
    )
    return np.array(figures, np.float32)


@jit.part
def _openings(offers: bytes) -> tuple[int, int, int]:
    """The faces that can be added, that free a joker, and that can be cut off."""
    faces = np.zeros(4, np.int64)
    for at in range(0, len(offers), OFFER_BYTES):
        faces[offers[at]] |= FACE[offers[at + 1]]
    return faces[ADD] | faces[SWAP], faces[SWAP], faces[SPARE]
