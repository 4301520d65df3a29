"""The melds that a rack could open with, as bytes of tile codes."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..rules import JOKER
from ..rules.tiles import HIGHEST

_JOKER = bytes([JOKER])


class Offer(NamedTuple):
    jokers: int
    value: int
    code: bytes


def offers(rack: bytes, least: int) -> list[Offer]:
    """The melds worth `least` or more, each set of tiles in its best order, fewest jokers first.

    In a run, a joker never stands for a tile that is on the rack, as the two may as well change
    places, unless that would leave a meld of jokers alone.
    """
    jokers, faces = rack.count(JOKER), set(rack) - {JOKER}
    found = [*_groups(faces, jokers), *_runs(faces, jokers, least)]
    found.sort(key=lambda offer: (offer.jokers, -offer.value, offer.code))
    best: dict[bytes, Offer] = {}
    for offer in found:
        if offer.value >= least:
            best.setdefault(bytes(sorted(offer.code)), offer)
    return list(best.values())


def _groups(faces: set[int], jokers: int) -> Iterator[Offer]:
    for number, colours in Counter(face & 15 for face in faces).items():
        if colours + jokers < 3:
            continue
        same = [face for face in range(number, JOKER, 16) if face in faces]
        for size in (3, 4):
            for wild in range(min(jokers, size - 1) + 1):
                for tiles in map(bytes, combinations(same, size - wild)):
                    # With one numbered tile, it reads as a group only if its jokers come first.
                    code = tiles + _JOKER * wild if len(tiles) > 1 else _JOKER * wild + tiles
                    yield Offer(wild, number * size, code)


def _runs(faces: set[int], jokers: int, least: int) -> Iterator[Offer]:
    """Runs, less those that lose nothing by being cut in two."""
    for face in faces:
        for wild in range(2, jokers + 1):
            first = min(face & 15, HIGHEST - wild)
            before = (face & 15) - first
            code = _JOKER * before + bytes([face]) + _JOKER * (wild - before)
            yield Offer(wild, sum(range(first, first + wild + 1)), code)
    for colour in range(0, JOKER, 16):
        line = bytes([face if face in faces else JOKER for face in range(colour, colour + 16)])
        for first in range(1, HIGHEST - 1):
            for end in range(first + 3, HIGHEST + 2):
                wild = line.count(JOKER, first, end)
                if wild > jokers:
                    break
                cuttable = end - first >= 6 and wild < 3 and sum(range(first + 3, end)) >= least
                if end - first - wild > 1 and not cuttable:
                    yield Offer(wild, sum(range(first, end)), line[first:end])
