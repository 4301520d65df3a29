"""The club's list at one moment: its open tables, its games to watch, and who sees which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from ..bots import RATINGS
from ..ratings.lookup import Rating, ratings_of
from ..store import blocks, club_tables
from ..store.club_tables import Kind
from ..store.entries import Seat, Setup, Summary
from ..tables.listing import sound_summary

MOST: dict[Kind, int] = {"live": 20, "days": 10, "game": 10}

# An open table's summary stays the same from one reading to the next.
_sound_summary = lru_cache(maxsize=4 * sum(MOST.values()))(sound_summary)


class SeatRating(NamedTuple):
    rating: int
    settled: bool


@dataclass(frozen=True, eq=False)
class Row:
    """A table in the list. It stays the same object until something that it shows has changed."""

    id: str
    setup: Setup
    round: int
    """From 1, or 0 for an open table."""
    ratings: tuple[SeatRating | None, ...]
    """By seat."""


class View(NamedTuple):
    """The list as one player has it."""

    rows: tuple[Row, ...] = ()
    mine: frozenset[str] = frozenset()
    """The ids of the tables at which they sit."""


class TableList:
    def __init__(self, rows: Sequence[Row], apart: Mapping[str, Iterable[str]]) -> None:
        """`apart` has, for a seated player, those whom a block keeps from them."""
        self.rows = {row.id: row for row in rows}
        self._usual = View(tuple(rows))
        self._mine = defaultdict[str, set[str]](set)
        self._hidden = defaultdict[str, set[str]](set)
        for row in rows:
            for player in row.setup.members:
                self._mine[player].add(row.id)
                for other in apart.get(player, ()):
                    self._hidden[other].add(row.id)

    def seen_by(self, player: str) -> View:
        """Nearly everybody has the same view, which is what lets them be sent the same bytes."""
        if player not in self._mine and player not in self._hidden:
            return self._usual
        mine = frozenset(self._mine.get(player, ()))
        hidden = self._hidden.get(player, set()) - mine
        return View(tuple(row for row in self._usual.rows if row.id not in hidden), mine)


EMPTY = TableList((), {})


def read(connection: Connection, now_ms: int, before: TableList = EMPTY) -> TableList:
    """The list as it is now. The games of the one `before` keep their places while they last,
    or else on a busy server each would be pushed out by a newer one before anybody could tap it."""
    saved = club_tables.open_tables(connection, "live", MOST["live"], now_ms)
    saved |= club_tables.open_tables(connection, "days", MOST["days"], now_ms)
    saved |= _games(connection, now_ms, [row.id for row in before.rows.values() if row.round])
    found = (_sound_summary(table_id, summary) for table_id, summary in saved.items())
    # Whatever the index says, a table is shown only if its own summary allows it.
    summaries = [each for each in found if each and club_tables.kind_of(each.status, each.setup)]
    if not summaries:
        return EMPTY
    players = {player for summary in summaries for player in summary.setup.members}
    presets = {summary.setup.settings.preset for summary in summaries}
    ratings = {preset: ratings_of(connection, players, preset) for preset in presets}
    rows = [
        _row(summary, ratings[summary.setup.settings.preset], before.rows.get(summary.id))
        for summary in summaries
    ]
    return TableList(rows, blocks.apart_from_each(connection, players))


def _games(connection: Connection, now_ms: int, shown: Sequence[str]) -> dict[str, str]:
    most = MOST["game"]
    games = club_tables.games(connection, most, now_ms, among=shown) if shown else {}
    if len(games) < most:
        games |= club_tables.games(connection, most, now_ms)
    return dict([*games.items()][:most])


def _row(summary: Summary, known: Mapping[str, Rating], old: Row | None) -> Row:
    preset = summary.setup.settings.preset
    ratings = tuple(_rating(seat, preset, known) for seat in summary.setup.seats)
    if old and (old.setup, old.round, old.ratings) == (summary.setup, summary.round, ratings):
        return old
    return Row(summary.id, summary.setup, summary.round, ratings)


def _rating(seat: Seat, preset: str, known: Mapping[str, Rating]) -> SeatRating | None:
    if seat.level:
        return SeatRating(RATINGS[preset][seat.level], settled=True)
    found = known.get(seat.player or "")
    return SeatRating(found.rating, found.settled) if found else None
