"""The first play: opening melds from the rack alone, and an ordinary play with the rest.

This is branch and bound on the opening melds. Whatever else is chosen, no play beats the ordinary
best play with the tiles that those chosen so far leave.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..rules import JOKER, Rules
from ..rules.melds import meld_from_code
from ..rules.tiles import HIGHEST
from .desk import Layout, Search, even_weights
from .kernel.layout import WEIGHT_UNIT
from .offers import Offer, offers

_ALONE = Search((), even_weights(0, 1, HIGHEST), keep_three=False, tidy_work=0)


def best_opening(search: Search, rack: bytes, required: bytes, rules: Rules) -> Layout | None:
    """The best layout that has opening melds."""
    best = _Opening(search, rack, required, rules, tidy=False).best_above(0)
    # Tidying costs more, so it waits until the most that can be laid is known.
    if best and search.tidy_work:
        tidying = _Opening(search, rack, required, rules, tidy=True)
        return tidying.best_above(best.gain - WEIGHT_UNIT) or best
    return best


class _Start(NamedTuple):
    """Some opening melds, not yet worth enough."""

    melds: list[bytes]
    left: bytes
    needed: int
    ceiling: int
    """The most that a play with these melds can gain."""


class _Opening:
    def __init__(
        self, search: Search, rack: bytes, required: bytes, rules: Rules, tidy: bool
    ) -> None:
        self.search, self.rack, self.required, self.tidy = search, rack, required, tidy
        self.one_meld = rules.opening == "one-meld"
        # Even with a minimum of 0 there must be a meld, and every meld is worth something.
        self.minimum = max(rules.opening_minimum, 1)
        self.best: Layout | None = None
        self.to_beat = 0

    def best_above(self, to_beat: int) -> Layout | None:
        self.to_beat = to_beat
        if _may_reach(self.rack, self.minimum) and (
            start := self._try([], self.rack, self.minimum)
        ):
            self._extend(start, set())
        return self.best

    def _extend(self, start: _Start, settled: set[bytes]) -> None:
        """Try each further meld. One is `settled` once no better play can have it."""
        found = offers(start.left, start.needed if self.one_meld else 0)
        choices = {offer.code: offer for offer in found if offer.code not in settled}
        hopeful, dived = [], False
        for offer in list(choices.values()):
            if start.ceiling <= self.to_beat or (self.tidy and self.search.tidy_work <= 1):
                return
            left, needed = _less(start.left, offer.code), start.needed - offer.value
            possible = _may_finish(start, left, needed, choices.values())
            longer = self._try([*start.melds, offer.code], left, needed) if possible else None
            if longer and longer.ceiling == start.ceiling and not dived:
                # The first meld that costs nothing usually leads to the best. If not, it pays to
                # weed out the others before going deeper.
                dived = True
                self._extend(longer, {*settled})
            elif longer:
                hopeful.append(longer)
                continue
            settled.add(choices.pop(offer.code).code)
        for longer in sorted(hopeful, key=lambda one: (-one.ceiling, one.needed)):
            if longer.ceiling > self.to_beat and _may_finish(
                start, longer.left, longer.needed, choices.values()
            ):
                self._extend(longer, {*settled})
            settled.add(choices.pop(longer.melds[-1]).code)

    def _try(self, melds: list[bytes], left: bytes, needed: int) -> _Start | None:
        """Play on from these melds. Returns them only if a better opening may yet have them."""
        laid = b"".join(melds)
        gain = self.search.gain(laid)
        rest = self.search.best(left, _less(self.required, laid), self.to_beat - gain, self.tidy)
        if rest is None:
            return None
        gain += rest.gain
        if needed > 0 and self._points_within(rest) < needed:
            return _Start(melds, left, needed, gain)
        self.best = Layout(gain, rest.melds + melds, bytes(sorted(laid + rest.laid)))
        self.to_beat = gain
        return None

    def _points_within(self, layout: Layout) -> int:
        """What a layout's melds count towards the opening as they lie. It is often enough."""
        melds = filter(None, map(meld_from_code, layout.melds[self.search.successors :]))
        points, laid = 0, layout.laid
        for meld in sorted(melds, key=lambda meld: -meld.value):
            left = _less(laid, meld.code)
            if len(left) == len(laid) - len(meld):
                points, laid = points + meld.value, left
                if self.one_meld:
                    break
        return points


def _may_finish(start: _Start, left: bytes, needed: int, choices: Iterable[Offer]) -> bool:
    """False if what is `left` after one more meld cannot make the points from these choices."""
    # With three jokers, a tile may serve in a meld that is not on offer yet: see `offers`.
    if needed <= 0 or start.left.count(JOKER) >= 3:
        return _may_reach(left, needed)
    # A joker may stand in for a tile that the last meld took.
    numbered, jokers = left.replace(bytes([JOKER]), b""), left.count(JOKER)
    fitting = [offer for offer in choices if len(offer.code.translate(None, numbered)) <= jokers]
    if any(offer.value >= needed for offer in fitting):
        return True
    idle = left.translate(None, b"".join([offer.code for offer in fitting]))
    return _may_reach(left.translate(None, idle.replace(bytes([JOKER]), b"")), needed)


def _may_reach(tiles: bytes, points: int) -> bool:
    """False if melds of these tiles fall short even with each joker at its highest."""
    return points <= 0 or _ALONE.best(tiles, b"", (points - 1) * WEIGHT_UNIT, False) is not None


def _less(tiles: bytes, others: bytes) -> bytes:
    for other in others:
        tiles = tiles.replace(bytes([other]), b"", 1)
    return tiles
