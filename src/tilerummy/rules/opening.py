"""Which rows of a first play make the opening, and what they are worth.

The *candidates* are the melds that the laid tiles alone could form. Not all of them can always
count together: two may claim the same rack tile, and one may be needed as a successor. Such
candidates are *rivals*. Sets of rows are bit masks of their places.

Why the search for a sum is bounded. It goes through the candidates from the high numbers down,
and keeps each possible choice among them, but only the best of those that leave later candidates
the same rivals. Those are the groups of one number, the runs, and the few melds with jokers.
A verdict stops at the minimum, so until then every choice is worth less than 60, the highest
minimum. One box has few runs that are so cheap: four colours share those points, and a run costs
at least 6. Past 60 no verdict is at stake, and only the `_WIDTH` best choices are kept.
"""

from collections.abc import Sequence
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from .bitsets import bitset, union
from .melds import Meld
from .options import CHOICES, Rules
from .position import Position
from .successors import Successors
from .tiles import JOKER, Tile, Tiles

_HIGHEST_MINIMUM = max(CHOICES["opening_minimum"])
FEW_CANDIDATES = 7
"""So few that every choice among them can be tried, whatever they are."""
_WIDTH = 2**FEW_CANDIDATES


class Opening(NamedTuple):
    points: int = 0
    places: int = 0
    """The rows that make it, as a bit mask."""


def candidates(
    position: Position, rows: Sequence[Tiles], laid: Tiles, rules: Rules
) -> dict[int, Meld]:
    """The melds that could count, by their places: those that the laid tiles alone could form."""
    if not rules.opening_jokers:
        laid = Tiles(tile for tile in laid if tile != JOKER)
    standing = [] if rules.table_on_opening else [old.key for old in position.table]
    found = {}
    for place, row in enumerate(rows):
        if isinstance(row, Meld) and row.key in standing:
            standing.remove(row.key)
        elif type(row) is Meld and row[0] in laid and not row.without(laid):
            found[place] = row
    return found


def best_opening(
    position: Position,
    melds: dict[int, Meld],
    laid: Tiles,
    successors: Successors | None,
    rules: Rules,
    enough: float,
) -> Opening:
    """The best opening among the candidates `melds`, or any that is worth `enough`.

    `successors` is None where the rules ask for none.
    """
    if rules.opening == "one-meld":
        for place in sorted(melds, key=lambda place: (-melds[place].value, melds[place].key)):
            if successors is None or successors.can_spare(1 << place):
                return Opening(melds[place].value, 1 << place)
        return Opening()
    everything = bitset(melds)
    scarce = set(Tiles(chain.from_iterable(melds.values())).without(laid))
    if not scarce and (successors is None or successors.can_spare(everything)):
        return Opening(sum(meld.value for meld in melds.values()), everything)
    position.require_some_tile_set()
    stock = {tile: laid.count(tile) for tile in scarce}
    return _best_sum([_Candidate(place, melds, stock, successors) for place in melds], enough)


class _Candidate:
    """A meld that may count toward a sum, and what stands in its way."""

    def __init__(
        self,
        place: int,
        melds: dict[int, Meld],
        stock: dict[Tile, int],
        successors: Successors | None,
    ) -> None:
        """`stock` says how many were laid of each tile that is too scarce for all `melds`."""
        self.meld, self.bit, self._successors = melds[place], 1 << place, successors
        # For each scarce tile of this meld: a bit for each claim on it, and how many can be met.
        self._claims = [
            ([1 << p for p, meld in melds.items() for _ in range(meld.count(tile))], stock[tile])
            for tile in stock.keys() & self.meld
        ]
        self._linked = successors.linked(place) & bitset(melds) if successors else 0
        if successors and successors.can_spare(self._linked):
            self._linked = 0
        # Equal melds are interchangeable, so a choice takes them in order.
        self._twins = bitset(p for p in melds if p < place and melds[p].key == self.meld.key)
        self.rivals = self._linked | self._twins | union(union(each) for each, _ in self._claims)
        self._known: dict[int, bool] = {}

    def can_join(self, chosen: int) -> bool:
        """Whether this can count together with the `chosen` rows, which can count together."""
        chosen = chosen & self.rivals | self.bit
        if chosen not in self._known:
            self._known[chosen] = (
                not self._twins & ~chosen
                and all(
                    sum(chosen & c > 0 for c in claims) <= most for claims, most in self._claims
                )
                and (not self._successors or self._successors.can_spare(chosen & self._linked))
            )
        return self._known[chosen]


def _best_sum(todo: list[_Candidate], enough: float) -> Opening:
    # The next is the last: high numbers first, and the runs that reach a number before its groups.
    todo.sort(key=lambda c: (max(t.number for t in c.meld), c.meld.kind == "run", -c.bit))
    choices = [(0, 0)]  # The points and places of each.
    while todo and max(choices)[0] < enough:
        if len(choices) > _WIDTH and max(choices)[0] >= _HIGHEST_MINIMUM:
            choices = nlargest(_WIDTH, choices)
        candidate = todo.pop()
        choices += [
            (points + candidate.meld.value, places | candidate.bit)
            for points, places in choices
            if candidate.can_join(places)
        ]
        # Of choices that look the same to the candidates to come, the best is last and stays.
        rivals = union(later.rivals for later in todo)
        choices = list({choice[1] & rivals: choice for choice in sorted(choices)}.values())
    return Opening(*max(choices))
