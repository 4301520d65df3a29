"""The melds that a rack could open with, as bytes of tile codes."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .tile_codes import COLOUR_STRIDE, COLOURS, HIGHEST, JOKER, code_of, number_of

_JOKER = bytes([JOKER])


class Candidate(NamedTuple):
    jokers: int
    value: int
    code: bytes


def candidate_melds(rack: bytes, least: int) -> list[Candidate]:
    """The melds worth `least` or more, each set of tiles in its best order, fewest jokers first.

    In a run, a joker never stands for a tile that is on the rack, as the two may as well change
    places, unless that would leave a meld of jokers alone.
    """
    jokers, faces = rack.count(JOKER), set(rack) - {JOKER}
    found = [*_groups(faces, jokers), *_runs(faces, jokers, least)]
    found.sort(key=lambda meld: (meld.jokers, -meld.value, meld.code))
    best: dict[bytes, Candidate] = {}
    for meld in found:
        if meld.value >= least:
            best.setdefault(bytes(sorted(meld.code)), meld)
    return list(best.values())


def _groups(faces: set[int], jokers: int) -> Iterator[Candidate]:
    for number, colours in Counter(map(number_of, faces)).items():
        if colours + jokers < 3:
            continue
        same = [face for face in range(number, JOKER, COLOUR_STRIDE) if face in faces]
        for size in (3, 4):
            for wild in range(min(jokers, size - 1) + 1):
                for tiles in map(bytes, combinations(same, size - wild)):
                    # With one numbered tile, it reads as a group only if its jokers come first.
                    code = tiles + _JOKER * wild if len(tiles) > 1 else _JOKER * wild + tiles
                    yield Candidate(wild, number * size, code)


def _runs(faces: set[int], jokers: int, least: int) -> Iterator[Candidate]:
    """Runs, less those that lose nothing by being cut in two."""
    for face in faces:  # One numbered tile, with its jokers as high as they go.
        for wild in range(2, jokers + 1):
            first = min(number_of(face), HIGHEST - wild)
            before = number_of(face) - first
            code = _JOKER * before + bytes([face]) + _JOKER * (wild - before)
            yield Candidate(wild, sum(range(first, first + wild + 1)), code)
    for colour in range(COLOURS):
        codes = range(code_of(colour, 0), code_of(colour, HIGHEST + 1))
        line = bytes([face if face in faces else JOKER for face in codes])  # By number.
        for first in range(1, HIGHEST - 1):
            for end in range(first + 3, HIGHEST + 2):
                wild = line.count(JOKER, first, end)
                if wild > jokers:
                    break
                cuttable = end - first >= 6 and wild < 3 and sum(range(first + 3, end)) >= least
                if end - first - wild > 1 and not cuttable:
                    yield Candidate(wild, sum(range(first, end)), line[first:end])
