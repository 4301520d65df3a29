"""The first play: opening melds from the rack alone, and then an ordinary play with the rest."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..rules import JOKER, Rules
from ..rules.tiles import HIGHEST
from .desk import Layout, Search
from .kernel.layout import WEIGHT_UNIT

_JOKER = bytes([JOKER])


class _Offer(NamedTuple):
    """A meld that the rack could open with, or towards."""

    jokers: int
    value: int
    code: bytes


def best_opening(search: Search, rack: bytes, required: bytes, rules: Rules) -> Layout | None:
    """The best layout that has opening melds.

    Branch and bound on those melds: whatever else is chosen, no play beats the ordinary best play
    with the tiles that they leave.
    """
    best: Layout | None = None
    to_beat = 0

    def extend(melds: list[bytes], left: bytes, needed: int) -> None:
        nonlocal best, to_beat
        if left in tried and tried[left] <= max(0, needed):
            return
        tried[left] = needed
        offers = _offers(left, needed if rules.opening == "one-meld" else 0) if needed > 0 else []
        if _most_points(offers, left) < needed:
            return
        laid = b"".join(melds)
        gain = search.gain(laid)
        rest = search.best(left, _less(required, laid), to_beat - gain, tidy)
        if rest is None:
            return
        if needed <= 0:
            best = Layout(gain + rest.gain, rest.melds + melds, bytes(sorted(laid + rest.laid)))
            to_beat = best.gain
        for offer in offers:
            if to_beat >= gain + rest.gain or (tidy and search.tidy_work <= 1):
                return
            extend([*melds, offer.code], _less(left, offer.code), needed - offer.value)

    # Tidying costs more, so it waits until the most that can be laid is known.
    for tidy in (False, True):  # noqa: B007 - `extend` reads it
        tried: dict[bytes, int] = {}
        # Even with a minimum of 0 there must be a meld, and every meld is worth something.
        extend([], rack, max(rules.opening_minimum, 1))
        if best is None or not search.tidy_work:
            break
        to_beat -= WEIGHT_UNIT
    return best


def _less(tiles: bytes, others: bytes) -> bytes:
    for other in others:
        tiles = tiles.replace(bytes([other]), b"", 1)
    return tiles


def _most_points(offers: list[_Offer], rack: bytes) -> int:
    """A ceiling on what these melds can be worth together."""
    usable = set(b"".join([offer.code for offer in offers]))
    return sum(tile & 15 or HIGHEST for tile in rack if tile in usable)


def _offers(rack: bytes, least: int) -> list[_Offer]:
    """The melds worth `least` or more, each set of tiles in its best order, fewest jokers first."""
    jokers, faces = rack.count(JOKER), set(rack) - {JOKER}
    found = [*_groups(faces, jokers), *_runs(faces, jokers, least)]
    found.sort(key=lambda offer: (offer.jokers, -offer.value, offer.code))
    best: dict[bytes, _Offer] = {}
    for offer in found:
        if offer.value >= least:
            best.setdefault(bytes(sorted(offer.code)), offer)
    return list(best.values())


def _groups(faces: set[int], jokers: int) -> Iterator[_Offer]:
    for number, colours in Counter(face & 15 for face in faces).items():
        if colours + jokers < 3:
            continue
        same = [face for face in range(number, JOKER, 16) if face in faces]
        for size in (3, 4):
            for wild in range(min(jokers, size - 1) + 1):
                for tiles in map(bytes, combinations(same, size - wild)):
                    # With one numbered tile, it reads as a group only if its jokers come first.
                    code = tiles + _JOKER * wild if len(tiles) > 1 else _JOKER * wild + tiles
                    yield _Offer(wild, number * size, code)


def _runs(faces: set[int], jokers: int, least: int) -> Iterator[_Offer]:
    """Runs, less those that lose nothing by being cut in two.

    A joker never stands for a tile that is on the rack, as the two may as well change places,
    unless that would leave a meld of jokers alone.
    """
    for face in faces:
        for wild in range(2, jokers + 1):
            first = min(face & 15, HIGHEST - wild)
            before = (face & 15) - first
            code = _JOKER * before + bytes([face]) + _JOKER * (wild - before)
            yield _Offer(wild, sum(range(first, first + wild + 1)), code)
    for colour in range(0, JOKER, 16):
        line = bytes([face if face in faces else JOKER for face in range(colour, colour + 16)])
        for first in range(1, HIGHEST - 1):
            for end in range(first + 3, HIGHEST + 2):
                wild = line.count(JOKER, first, end)
                if wild > jokers:
                    break
                cuttable = end - first >= 6 and wild < 3 and sum(range(first + 3, end)) >= least
                if end - first - wild > 1 and not cuttable:
                    yield _Offer(wild, sum(range(first, end)), line[first:end])
