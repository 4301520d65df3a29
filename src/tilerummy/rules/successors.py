"""The keep-three rule: each old meld needs a successor of its own among the new rows.

A successor is a group, or a stretch of a run, and no two may overlap. Sets are bit masks:
bit `i` of a set of old melds is the table's meld `i`, and of a set of places the new row `i`.

Nearly every play passes if each old meld takes the first successor that is free. If not, an
exact search goes through the rows, and tries each set of waiting old melds once at each row.

Why that search is bounded. It takes one *family* of rows at a time: the runs of one colour, or
the groups of one number.

- It sees only melds that one box can supply (see `Successors`). So a family has at most 14 rows,
  and at most 14 old melds of its own: 39 tiles and 4 jokers, in threes.
- An old meld with fewer than two jokers needs two numbered tiles in its successor, and those fix
  the family. So at most two old melds can choose between families, and at most four waiting sets
  pass from one family to the next. The families' costs add up, and never multiply.
- Within a family, rows go from low numbers to high, and a meld cannot wait past its last possible
  row. So the waiting sets differ only in melds near the current row, of which a box has three to
  a number, jokers aside. A long row is near many, but a colour has tiles for few long rows.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from .bitsets import bitset, members, union
from .melds import Meld
from .position import Position
from .shapes import SHORTEST_MELD
from .tiles import JOKER, Tile, Tiles

KEEP = SHORTEST_MELD
"""So a stretch that keeps enough is always long enough to be a meld."""


def kept(old: Meld, row: Sequence[Tile]) -> Tiles:
    """The tiles of `row` that count as tiles of `old`, a joker's replacement included."""
    own = [tile for tile in dict.fromkeys(row) if tile in old and tile != JOKER]
    if old.stands_for:
        own += [tile for tile in row if tile == JOKER or tile in old.stands_for][: old.count(JOKER)]
    return Tiles(own)


class Successors:
    """Which melds of the position's table find a successor among `rows`.

    `faulty` holds the places of rows that already make the play illegal: those that are no meld,
    and those with a tile that is not the player's. An old meld that one of them could succeed
    gets the benefit of the doubt. So the search is left with melds from the table and the rack.
    """

    def __init__(self, position: Position, rows: Sequence[Tiles], faulty: Collection[int]) -> None:
        self._position, self._rows, self._faulty = position, rows, faulty
        self._olds = position.table
        self._changed, self._first_fit = _first_fit(self._olds, rows)

    def orphans(self) -> list[Meld]:
        """The old melds left with no successor."""
        if self._first_fit is not None:
            return []
        lost = members(self._needy & ~self._served)
        return [self._olds[index] for index in lost]

    def can_spare(self, places: int) -> bool:
        """Whether the old melds that have a successor would still have one without these rows."""
        if self._first_fit is not None and not self._first_fit & places:
            return True
        return self._can_serve(self._served, places)

    def linked(self, place: int) -> int:
        """The places of all the rows that bear on whether this one can be spared."""
        family = next((f for f in self._families if f.places >> place & 1), None)
        if family is None:
            return 0
        if not family.shared:
            return family.places
        return union(other.places for other in self._families if other.shared)

    @cached_property
    def _needy(self) -> int:
        """The old melds that are not outdated, and that no faulty row could succeed."""
        faulty = [self._rows[place] for place in self._faulty]
        return bitset(
            index
            for index, old in enumerate(self._olds)
            if type(old) is Meld and not any(_can_succeed(old, row) for row in faulty)
        )

    @cached_property
    def _served(self) -> int:
        """The needy melds that have a successor."""
        if self._first_fit is not None or self._can_serve(self._needy):
            return self._needy
        # Untouched melds are served first, so the blame falls on one that the player changed.
        served = 0
        for index in sorted(members(self._needy), key=lambda i: self._olds[i] in self._changed):
            if self._can_serve(served | 1 << index):
                served |= 1 << index
        return served

    @cached_property
    def _families(self) -> list["_Family"]:
        self._position.require_some_tile_set()
        needy = [(1 << index, self._olds[index]) for index in members(self._needy)]
        by_family: dict[tuple[str, int], dict[int, set[int]]] = defaultdict(dict)
        for place, row in sorted(enumerate(self._rows), key=lambda item: min(item[1], default=0)):
            if type(row) is Meld and place not in self._faulty:
                lowest = min(row)
                name = row.kind, lowest.colour if row.kind == "run" else lowest.number
                by_family[name][place] = _servings(needy, row)
        seen = shared = 0
        for family in by_family.values():
            olds = union(map(union, family.values()))
            seen, shared = seen | olds, shared | seen & olds
        return [_Family(family, shared) for family in by_family.values()]

    def _can_serve(self, olds: int, without: int = 0) -> bool:
        """Whether all of `olds` can have a successor, with none in the rows `without`."""
        waiting = {olds}
        for family in self._families:
            waiting = {
                some & ~family.olds | left
                for some in waiting
                for left in family.left_waiting(some & family.olds, without & family.places)
            }
        return 0 in waiting


class _Family:
    """The runs of one colour, or the groups of one number, with what each of them can serve."""

    def __init__(self, servings: dict[int, set[int]], shared: int) -> None:
        self._rows = list(servings.items())
        self.places = bitset(servings)
        # What the rows from each one on could do at best: which melds they serve, and how many.
        self._reach = [(0, 0)]
        for row in reversed(servings.values()):
            olds, most = self._reach[0]
            self._reach.insert(0, (olds | union(row), most + max(map(int.bit_count, row))))
        self.olds = self._reach[0][0]
        self.shared = shared & self.olds
        """The old melds that another family could serve as well."""
        self._known: dict[tuple[int, int, int], set[int]] = {}

    def left_waiting(self, olds: int, without: int, first: int = 0) -> set[int]:
        """The sets of shared melds that may be left over when the rest of `olds` are served.

        The rows at the places `without`, and those before the family's `first`, serve none.
        """
        own, (reach, most) = olds & ~self.shared, self._reach[first]
        if own & ~reach or own.bit_count() > most:
            return set()
        if not olds & reach:
            return {olds}
        if (found := self._known.get((olds, without, first))) is None:
            found = self._known[olds, without, first] = set()
            place, servings = self._rows[first]
            rests = {olds} if without >> place & 1 else {olds & ~served for served in servings}
            for rest in sorted(rests, key=int.bit_count):
                found |= self.left_waiting(rest, without & ~(1 << place), first + 1)
                if 0 in found:
                    break  # Nothing is better than serving them all.
        return found


def _first_fit(olds: Sequence[Meld], rows: Sequence[Tiles]) -> tuple[list[Meld], int | None]:
    """The old melds that changed, and the places used if each takes the first successor it finds.

    Untouched melds succeed themselves. The places are None if some meld then finds nothing.
    """
    spare: list[Tiles | None] = list(rows)
    changed, used = [], 0
    for old in olds:
        try:
            place = spare.index(old)
        except ValueError:
            changed.append(old)
        else:
            spare[place] = None
            used |= 1 << place
    # What is left of each row: successors are taken from its start.
    rests = {place: row for place, row in enumerate(spare) if row is not None}
    for old in changed:
        for place, rest in rests.items():
            if _can_succeed(old, rest):
                used_up = len(rest) < 2 * KEEP or not isinstance(rows[place], Meld)
                rests[place] = Tiles(() if used_up else rest[next(_stretches(old, rest))[1] :])
                used |= 1 << place
                break
        else:
            return changed, None
    return changed, used


def _can_succeed(old: Meld, tiles: Sequence[Tile]) -> bool:
    """Whether these tiles, a row or a stretch of one, would do as the successor of `old`."""
    if len(tiles) < KEEP or (not old.stands_for and set(old).isdisjoint(tiles)):
        return False
    return len(kept(old, tiles)) >= KEEP and tiles.count(JOKER) < len(tiles)


def _stretches(old: Meld, row: Tiles) -> Iterator[tuple[int, int]]:
    """The start and end of each shortest part of `row` that could succeed `old`, left to right."""
    start = 0
    for end in range(KEEP, len(row) + 1):
        if _can_succeed(old, row[start:end]):
            while _can_succeed(old, row[start + 1 : end]):
                start += 1
            yield start, end
            start += 1


def _servings(olds: Sequence[tuple[int, Meld]], row: Meld) -> set[int]:
    """The fullest sets of old melds that this row can succeed at once. Each comes with its bit."""
    fitting = [(bit, old) for bit, old in olds if _can_succeed(old, row)]
    if len(row) < 2 * KEEP:
        return {bit for bit, _ in fitting} or {0}
    ending_at: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for bit, old in fitting:
        for start, end in _stretches(old, row):
            ending_at[end].append((start, bit))
    within = [{0}]  # within[n] has every set that the first n tiles can serve.
    for end in range(1, len(row) + 1):
        longer = {served | bit for start, bit in ending_at[end] for served in within[start]}
        within.append(within[-1] | longer)
    return within[-1] - {
        served ^ bit for served in within[-1] for bit, _ in fitting if served & bit
    }
