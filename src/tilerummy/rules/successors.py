"""Keep-three and locked jokers: old melds that need a successor of their own among the new rows.

Under keep-three every old meld needs one that holds three of its tiles. Under locked jokers each
meld with a joker needs one that holds all of it. With both rules, they compete for the same rows.

A successor is a group, or a stretch of a run, and no two may overlap. Sets are bit masks:
bit `i` of a set of old melds is the `i`th in need, and of a set of places the new row `i`.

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
- A locked meld has at most one successor in a row, so it only makes the search narrower.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from .bitsets import bitset, members, union
from .locked import whole_within
from .melds import Meld
from .options import Rules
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


def is_locked(old: Meld, rules: Rules) -> bool:
    """Whether a meld that is on the table at the start of a turn must stay whole."""
    return rules.locked_jokers and JOKER in old


class _Need(NamedTuple):
    """An old meld that needs a successor."""

    old: Meld
    locked: bool

    def could_use(self, row: Tiles) -> bool:
        """Whether the row holds a successor. If it is no meld, whether it has the tiles for one."""
        if not self.locked:
            return _keeps_three(self.old, row)
        if isinstance(row, Meld):
            return whole_within(self.old, row) is not None
        return len(kept(self.old, row)) == len(self.old)

    def stretches(self, row: Meld) -> Iterator[tuple[int, int]]:
        """The start and end of each shortest successor within the row, left to right."""
        if not self.locked:
            yield from _stretches_keeping_three(self.old, row)
        elif whole := whole_within(self.old, row):
            yield whole


def find_successors(
    position: Position, rows: Sequence[Tiles], faulty: Collection[int], rules: Rules
) -> "Successors | None":
    """The successors that the rules ask for, or None if no meld on this table needs one."""
    needs = [
        _Need(old, locked)
        for old in position.table
        if (locked := is_locked(old, rules)) or rules.rearrange == "keep-three"
    ]
    return Successors(position, needs, rows, faulty) if needs else None


class Successors:
    """Which melds of the position's table find a successor among `rows`.

    `faulty` holds the places of rows that already make the play illegal: those that are no meld,
    and those with a tile that is not the player's. An old meld that one of them could succeed
    gets the benefit of the doubt. So the search is left with melds from the table and the rack.
    """

    def __init__(
        self, position: Position, needs: list[_Need], rows: Sequence[Tiles], faulty: Collection[int]
    ) -> None:
        self._position, self._needs, self._rows, self._faulty = position, needs, rows, faulty
        self._changed, self._first_fit = _first_fit(needs, rows)

    def orphans(self) -> list[Meld]:
        """The old melds left with no successor."""
        if self._first_fit is not None:
            return []
        lost = members(self._needy & ~self._served)
        return [self._needs[index].old for index in lost]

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
            for index, need in enumerate(self._needs)
            if type(need.old) is Meld and not any(map(need.could_use, faulty))
        )

    @cached_property
    def _served(self) -> int:
        """The needy melds that have a successor."""
        if self._first_fit is not None or self._can_serve(self._needy):
            return self._needy
        # Untouched melds are served first, so the blame falls on one that the player changed.
        # Of those, locked melds are last: if the lock alone spoils a play, it gets the blame.
        order = [(need in self._changed, need.locked) for need in self._needs]
        served = 0
        for index in sorted(members(self._needy), key=order.__getitem__):
            if self._can_serve(served | 1 << index):
                served |= 1 << index
        return served

    @cached_property
    def _families(self) -> list["_Family"]:
        self._position.require_some_tile_set()
        needy = [(1 << index, self._needs[index]) for index in members(self._needy)]
        by_family: dict[tuple[str, int], dict[int, set[int]]] = defaultdict(dict)
        for place, row in sorted(enumerate(self._rows), key=lambda item: _low_end(item[1])):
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


def _low_end(row: Tiles) -> int:
    """The first numbered tile. That is a run's lowest, but for a 1 that follows its 13."""
    return next((tile for tile in row if tile != JOKER), 0)


def _first_fit(needs: Sequence[_Need], rows: Sequence[Tiles]) -> tuple[list[_Need], int | None]:
    """The old melds that changed, and the places used if each takes the first successor it finds.

    Untouched melds succeed themselves. The places are None if some meld then finds nothing.
    """
    spare: list[Tiles | None] = list(rows)
    changed, used = [], 0
    for need in needs:
        try:
            place = spare.index(need.old)
        except ValueError:
            changed.append(need)
        else:
            spare[place] = None
            used |= 1 << place
    # Where the unused part of each row begins: successors are taken from its start.
    free_from = {place: 0 for place, row in enumerate(spare) if row is not None}
    for need in changed:
        for place, start in free_from.items():
            if end := _first_end(need, rows[place], start):
                free_from[place] = end
                used |= 1 << place
                break
        else:
            return changed, None
    return changed, used


def _first_end(need: _Need, row: Tiles, start: int) -> int | None:
    """Where the first successor in the row ends, of those that begin at `start` or later."""
    if len(row) - start < KEEP or not need.could_use(row):
        return None
    if len(row) < 2 * KEEP or not isinstance(row, Meld):
        return len(row)
    return next((end for begin, end in need.stretches(row) if begin >= start), None)


def _keeps_three(old: Meld, tiles: Sequence[Tile]) -> bool:
    """Whether these tiles, a row or a stretch of one, keep three of the tiles of `old`."""
    if len(tiles) < KEEP or (not old.stands_for and set(old).isdisjoint(tiles)):
        return False
    return len(kept(old, tiles)) >= KEEP and tiles.count(JOKER) < len(tiles)


def _stretches_keeping_three(old: Meld, row: Tiles) -> Iterator[tuple[int, int]]:
    start = 0
    for end in range(KEEP, len(row) + 1):
        if _keeps_three(old, row[start:end]):
            while _keeps_three(old, row[start + 1 : end]):
                start += 1
            yield start, end
            start += 1


def _servings(needs: Sequence[tuple[int, _Need]], row: Meld) -> set[int]:
    """The fullest sets of old melds that this row can succeed at once. Each comes with its bit."""
    fitting = [(bit, need) for bit, need in needs if need.could_use(row)]
    if len(row) < 2 * KEEP:
        return {bit for bit, _ in fitting} or {0}
    ending_at: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for bit, need in fitting:
        for start, end in need.stretches(row):
            ending_at[end].append((start, bit))
    within = [{0}]  # within[n] has every set that the first n tiles can serve.
    for end in range(1, len(row) + 1):
        longer = {served | bit for start, bit in ending_at[end] for served in within[start]}
        within.append(within[-1] | longer)
    return within[-1] - {
        served ^ bit for served in within[-1] for bit, _ in fitting if served & bit
    }
