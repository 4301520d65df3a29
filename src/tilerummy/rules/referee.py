"""The one judge of plays, for people, bots and the solver alike."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from .errors import wrong_type
from .melds import Meld, Table, read_meld
from .notation import parse_rows
from .options import GREEK, Rules
from .position import Position, require_position
from .problems import Problem
from .successors import kept, orphans
from .tiles import Tile, Tiles, require_tiles

Rows = Iterable[Iterable[Tile]]


def check(position: Position, after: str | Rows, rules: Rules = GREEK) -> list[Problem]:
    """Every problem with the play that leaves the table as `after`. Empty if it is legal.

    `after` is notation or rows of tiles. Unreadable notation raises `NotationError`.
    """
    require_position(position, rules)
    rows = read_rows(parse_rows(after) if isinstance(after, str) else after)
    laid, removed = difference(position.table, rows)
    foreign = laid.without(position.rack)

    problems = invalid_melds(rows)
    if removed:
        holders = tuple(old for old in _changed(position.table, rows) if set(old) & set(removed))
        problems.append(Problem("table-tile-removed", holders, removed))
    if foreign:
        places = tuple(place for place, row in enumerate(rows) if set(row) & set(foreign))
        problems.append(Problem("not-your-tile", tuple(rows[p] for p in places), foreign, places))
    if not laid:
        problems.append(Problem("nothing-played"))

    if not position.opened and not rules.table_on_opening:
        problems += [
            Problem("table-before-opening", (old,), places=_heir(old, rows, position.table))
            for old in _changed(position.table, rows)
        ]
    lost = orphans(position.table, rows) if rules.rearrange == "keep-three" else []
    for old in lost:
        places = _heir(old, rows, position.table)
        stay = kept(old, rows[places[0]]) if places else Tiles()
        problems.append(Problem("keep-three", (old,), stay, places))
    if not position.opened and laid:
        needy = list(position.table) if rules.rearrange == "keep-three" else []
        for old in lost:
            needy.remove(old)
        # Tiles that are not the player's count here, as they have their own problem. Without
        # them, a table full of copies would offer millions of ways to choose the opening.
        problems += _opening_problems(position.table, needy, rows, laid, rules)
    return problems


def opening_value(position: Position, after: str | Rows, rules: Rules = GREEK) -> int:
    """The most that the opening melds of a legal first play are worth.

    That is the best single meld where one meld must open, and their sum where several may.
    """
    require_position(position, rules)
    rows = read_rows(parse_rows(after) if isinstance(after, str) else after)
    laid, _ = difference(position.table, rows)
    needy = position.table if rules.rearrange == "keep-three" else ()
    return _best_opening(position.table, needy, rows, laid, rules, sys.maxsize)[0]


def read_rows(after: Rows) -> list[Tiles]:
    """Each row as a `Meld` in its proper order, or as plain `Tiles` if it is none."""
    if isinstance(after, str) or not isinstance(after, Iterable):
        raise wrong_type(
            "The table", "rows of tiles, such as play.table or parse_rows(text)", after
        )
    rows = (require_tiles("Each row of the table", row) for row in after)
    return [read_meld(row) or row for row in rows]


def invalid_melds(rows: Sequence[Tiles]) -> list[Problem]:
    """A problem for each of `read_rows`' rows that is no meld."""
    return [
        Problem("invalid-meld", (row,), row, (place,))
        for place, row in enumerate(rows)
        if not isinstance(row, Meld)
    ]


def difference(before: Sequence[Tiles], after: Sequence[Tiles]) -> tuple[Tiles, Tiles]:
    """The tiles that joined the table, and those that left it."""
    gone, new = list(before), []
    for row in after:
        if row in gone:
            gone.remove(row)
        else:
            new.append(row)
    old_tiles, new_tiles = Tiles(chain.from_iterable(gone)), Tiles(chain.from_iterable(new))
    return new_tiles.without(old_tiles), old_tiles.without(new_tiles)


def _changed(before: Table, rows: Sequence[Tiles]) -> Iterator[Meld]:
    """The old melds that no longer lie as they did."""
    keys = [row.key for row in rows if isinstance(row, Meld)]
    for old in before:
        if old.key in keys:
            keys.remove(old.key)
        else:
            yield old


def _heir(old: Meld, rows: Sequence[Tiles], before: Table) -> tuple[int, ...]:
    """The place of the changed row that holds most of `old`, if any holds some."""
    shares = [(len(kept(old, row)), -place) for place, row in enumerate(rows) if row not in before]
    most, place = max(shares, default=(0, 0))
    return (-place,) if most else ()


def _opening_problems(
    before: Table, needy: Sequence[Meld], rows: Sequence[Tiles], own: Tiles, rules: Rules
) -> list[Problem]:
    # Even with a minimum of 0 there must be a meld, and every meld is worth something.
    needed = max(rules.opening_minimum, 1)
    points, places = _best_opening(before, needy, rows, own, rules, needed)
    if points >= needed:
        return []
    melds = tuple(rows[place] for place in places)
    return [Problem("opening-too-low", melds, places=places, points=points)]


def _best_opening(
    before: Table,
    needy: Sequence[Meld],
    rows: Sequence[Tiles],
    own: Tiles,
    rules: Rules,
    needed: int,
) -> tuple[int, tuple[int, ...]]:
    """Look for opening melds made of `own` tiles that leave the `needy` melds their successors."""
    standing = [] if rules.table_on_opening else [old.key for old in before]
    offers: list[tuple[int, Meld]] = []
    for place, row in enumerate(rows):
        if isinstance(row, Meld) and row.key in standing:
            standing.remove(row.key)
        elif isinstance(row, Meld) and not row.without(own):
            offers.append((place, row))
    offers.sort(key=lambda offer: (-offer[1].value, offer[1].key))

    best: tuple[int, tuple[int, ...]] = (0, ())

    def extend(points: int, places: tuple[int, ...], left: Tiles, start: int) -> None:
        nonlocal best
        if points > best[0]:
            best = points, places
        if places and rules.opening == "one-meld":
            return
        for index in range(start, len(offers)):
            if best[0] >= min(needed, points + sum(meld.value for _, meld in offers[index:])):
                return
            place, meld = offers[index]
            if index > start and meld.key == offers[index - 1][1].key:
                continue  # Its twin has just been tried.
            if not meld.without(left) and not orphans(needy, rows, (*places, place)):
                extend(points + meld.value, (*places, place), left.without(meld), index + 1)

    extend(0, (), own, 0)
    return best[0], tuple(sorted(best[1]))
