"""The melds that a rack could open with, as bytes of tile codes. Jokers fill a meld's *gaps*."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..rules import JOKER, Tile
from ..rules.bitsets import bitset
from ..rules.shapes import SHORTEST_MELD, MeldShapes, Shape

_JOKER = bytes([JOKER])


class OpeningMeld(NamedTuple):
    jokers: int
    value: int
    code: bytes


def candidate_melds(rack: bytes, least: int, shapes: MeldShapes) -> list[OpeningMeld]:
    """The melds worth `least` or more, each set of tiles in its best order, fewest jokers first.

    In a run, a joker never stands for a tile that is on the rack, as the two may as well change
    places, unless that would leave a meld of jokers alone.
    """
    jokers, faces = rack.count(JOKER), set(rack) - {JOKER}
    found = [_lone_run(f, n, shapes) for n in range(SHORTEST_MELD - 1, jokers + 1) for f in faces]
    lacking = ~bitset(faces)
    for mask, shape in _worth(least, shapes):
        if (gaps := (mask & lacking).bit_count()) > jokers:
            continue
        if shape.kind == "group":
            found += _groups(shape, faces, jokers)
        elif len(shape.faces) - gaps > 1 and not _cuttable(shape, gaps, least):
            code = bytes([face if face in faces else JOKER for face in shape.faces])
            found.append(OpeningMeld(gaps, shape.value, code))
    found.sort(key=lambda meld: (meld.jokers, -meld.value, meld.code))
    best: dict[bytes, OpeningMeld] = {}
    for meld in found:
        if meld.value >= least:
            best.setdefault(bytes(sorted(meld.code)), meld)
    return list(best.values())


@cache
def _worth(least: int, shapes: MeldShapes) -> list[tuple[int, Shape]]:
    """The shapes worth `least` or more, each with its faces as a bit mask."""
    return [(bitset(shape.faces), shape) for shape in shapes.all if shape.value >= least]


def _groups(group: Shape, faces: set[int], jokers: int) -> Iterator[OpeningMeld]:
    size, held = len(group.faces), [face for face in group.faces if face in faces]
    for gaps in range(size - len(held), min(jokers, size - 1) + 1):
        for tiles in map(bytes, combinations(held, size - gaps)):
            # With one numbered tile, it reads as a group only if its jokers come first.
            code = tiles + _JOKER * gaps if len(tiles) > 1 else _JOKER * gaps + tiles
            yield OpeningMeld(gaps, group.value, code)


@cache
def _lone_run(face: int, gaps: int, shapes: MeldShapes) -> OpeningMeld:
    """The highest run of one numbered tile and so many jokers."""
    runs = (s for s in shapes.fitting([Tile(face), *[JOKER] * gaps]) if s.kind == "run")
    run = max(runs, key=lambda shape: shape.value)
    return OpeningMeld(gaps, run.value, bytes(f if f == face else JOKER for f in run.faces))


def _cuttable(run: Shape, gaps: int, least: int) -> bool:
    """Whether a run with so many jokers loses nothing by being cut in two."""
    tail = run.faces[SHORTEST_MELD:]
    return gaps < SHORTEST_MELD <= len(tail) and sum(face.number for face in tail) >= least
