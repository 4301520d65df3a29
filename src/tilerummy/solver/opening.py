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
    # Even with a minimum of 0 there must be a meld, and every meld is worth something.
    minimum = max(rules.opening_minimum, 1)
    offers = _offers(rack, minimum if rules.opening == "one-meld" else 0)
    best: Layout | None = None
    to_beat = 0

    def extend(melds: list[bytes], left: bytes, needed: int, offers: list[_Offer]) -> None:
        nonlocal best, to_beat
        if needed > 0 and (_most_points(offers, left) < needed or tried.get(left, 99) <= needed):
            return
        tried[left] = needed
        laid = b"".join(melds)
        gain = search.gain(laid)
        rest = search.best(left, _less(required, laid), to_beat - gain, tidy)
        if rest is None:
            return
        if needed <= 0:
            best = Layout(gain + rest.gain, rest.melds + melds, bytes(sorted(laid + rest.laid)))
            to_beat = best.gain
            return
        for index, offer in enumerate(offers):
            if to_beat >= gain + rest.gain or (tidy and search.tidy_work <= 1):
                return
            after = _without(left, offer.code)
            if after is not None:
                further = offers[index:] if offer.value < needed else []
                fitting = [o for o in further if _without(after, o.code) is not None]
                extend([*melds, offer.code], after, needed - offer.value, fitting)

    # Tidying costs more, so it waits until the most that can be laid is known.
    for tidy in (False, True):  # noqa: B007 - `extend` reads it
        tried: dict[bytes, int] = {}
        extend([], rack, minimum, offers)
        if best is None or not search.tidy_work:
            break
        to_beat -= WEIGHT_UNIT
    return best


def _less(tiles: bytes, others: bytes) -> bytes:
    for other in others if tiles else b"":
        tiles = tiles.replace(bytes([other]), b"", 1)
    return tiles


def _without(rack: bytes, tiles: bytes) -> bytes | None:
    for tile in tiles:
        place = rack.find(tile)
        if place < 0:
            return None
        rack = rack[:place] + rack[place + 1 :]
    return rack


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
    """Runs, less those that lose nothing by being cut in two."""
    growing = [
        (face - wild, _JOKER * wild + bytes([face]))
        for face in faces
        for wild in range(min(jokers + 1, face & 15))
    ]
    for first, code in growing:
        size, wild = len(code), code.count(JOKER)
        value = size * (first & 15) + size * (size - 1) // 2
        if size >= 6 and wild < 3 and value - 3 * (first & 15) - 3 >= least:
            continue
        if size >= 3:
            yield _Offer(wild, value, code)
        if first + size in faces:
            growing.append((first, code + bytes([first + size])))
        if wild < jokers and (first & 15) + size <= HIGHEST:
            growing.append((first, code + _JOKER))
