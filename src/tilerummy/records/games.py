"""A player's finished matches, read from their results."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    Text,
    bindparam,
    cast,
    func,
    literal,
    select,
    tuple_,
)

from ..store.entries import SavedSettings
from ..store.lists import END_OF_TIME, SortKey
from ..store.results import LINEUP, SCORES, Score
from ..store.schema import members
from ..store.schema.results import matches, results
from ..tables.ids import is_id
from .refusals import RecordRefusal


class Entrant(NamedTuple):
    """Who held a seat at the end: a bot, a player, or, with neither, somebody who is gone."""

    seat: int
    place: int
    level: str | None
    player: str | None = None
    name: str = ""
    picture: str = ""


class Game(NamedTuple):
    table_id: str
    finished_ms: int
    settings: SavedSettings
    entrants: list[Entrant]
    scores: list[Score]
    listed: bool
    """Whether its table is still on the player's list."""


class Alike(NamedTuple):
    """Matches with the same rules, the same entrants in each seat, and the same places."""

    latest: SortKey
    times: int
    preset: str
    house_rules: bool
    entrants: list[Entrant]


_People = Mapping[int, tuple[str, str, str]]
"""By seat, the player, their name and their picture."""

# A name cannot hold a control character.
_FIELD, _ROW = "\t", "\n"
# Few lineups are possible, and a long record repeats them.
read_lineup = lru_cache(maxsize=4096)(LINEUP.validate_json)
_MINE = results.c.player == bindparam("player")


def recent(
    connection: Connection, player: str, most: int, before: SortKey | None = None
) -> list[Game]:
    """Latest first."""
    at_ms, table_id = before or END_OF_TIME
    key = (results.c.finished_ms, results.c.table_id)
    earlier = tuple_(*key) < tuple_(literal(at_ms, BigInteger), literal(table_id))
    query = select(*key).where(_MINE, earlier).distinct().order_by(*(c.desc() for c in key))
    rows = connection.execute(query.limit(most), {"player": player})
    return _games(connection, player, [row.table_id for row in rows])


def one(connection: Connection, player: str, table_id: str) -> Game:
    """It must be finished, and the player must have had a seat at the end."""
    for game in _games(connection, player, [table_id] if is_id(table_id) else []):
        if any(entrant.player == player for entrant in game.entrants):
            return game
    raise RecordRefusal("no-result")


def _games(connection: Connection, player: str, ids: list[str]) -> list[Game]:
    people = defaultdict[str, dict[int, tuple[str, str, str]]](dict)
    for row in connection.execute(results.select().where(results.c.table_id.in_(ids))):
        people[row.table_id][row.seat] = (row.player, row.name, row.picture)
    listed = (members.c.table_id == matches.c.table_id) & (members.c.player == player)
    query = select(matches, members.c.player).outerjoin(members, listed)
    found = {
        row.table_id: Game(
            row.table_id,
            row.finished_ms,
            SavedSettings.model_validate_json(row.settings),
            _entrants(row.lineup, people[row.table_id]),
            SCORES.validate_json(row.scores),
            listed=row.player is not None,
        )
        for row in connection.execute(query.where(matches.c.table_id.in_(ids)))
    }
    return [found[table_id] for table_id in ids if table_id in found]


def _entrants(lineup: str, people: _People) -> list[Entrant]:
    return [
        Entrant(seat, place, level, *people.get(seat, ()))
        for seat, (level, place) in enumerate(read_lineup(lineup))
    ]


def _alike_query() -> Executable:
    person = cast(results.c.seat, Text).concat(_FIELD).concat(results.c.player)
    person = person.concat(_FIELD).concat(results.c.name).concat(_FIELD).concat(results.c.picture)
    mine = select(results.c.table_id).where(_MINE).correlate(None)
    each = (
        select(
            matches.c.preset,
            matches.c.house_rules,
            matches.c.lineup,
            func.aggregate_strings(person, _ROW).label("people"),
            # Times have thirteen digits from 2001 to 2286, so as text they sort as numbers do.
            cast(matches.c.finished_ms, Text).concat("-").concat(matches.c.table_id).label("key"),
        )
        .join_from(matches, results)
        .where(matches.c.table_id.in_(mine))
        .group_by(matches.c.table_id)
        .subquery()
    )
    same = (each.c.preset, each.c.house_rules, each.c.lineup, each.c.people)
    return select(*same, func.count(), func.max(each.c.key)).group_by(*same)


_ALIKE = _alike_query()


def all_alike(connection: Connection, player: str) -> list[Alike]:
    """Every match of a player's, latest first. The database counts those that are alike."""
    found = []
    for preset, house_rules, lineup, people, times, latest in connection.execute(
        _ALIKE, {"player": player}
    ):
        rows = (row.split(_FIELD) for row in people.split(_ROW))
        seated = {int(seat): (who, name, picture) for seat, who, name, picture in rows}
        at_ms, table_id = latest.split("-")
        entrants = _entrants(lineup, seated)
        found.append(Alike(SortKey(int(at_ms), table_id), times, preset, house_rules, entrants))
    return sorted(found, key=lambda alike: alike.latest, reverse=True)
