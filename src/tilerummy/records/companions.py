"""A *companion* is a person with whom a player has finished a private match, or is playing one.

A table among strangers makes none, since a companion can invite the player to a table with chat.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ..store import blocks
from ..store.entries import SavedSettings
from ..store.outside_bots import is_outside
from ..store.schema import members, tables
from ..store.schema.profiles import profiles
from ..store.schema.results import matches, results
from ..tables.ids import id_from
from ..tables.listing import sound_summary
from .games import Entrant

RUNNING_TABLES = 30
"""So many of the latest running tables with company are looked at."""


class Appearance(NamedTuple):
    name: str
    picture: str


def key_for(player: str, other: str) -> str:
    """How one player names another. It tells neither's id, and is of no use to anybody else."""
    return id_from(f"companion/{player}/{other}")


def named_by(key: str, player: str, known: Iterable[str]) -> str | None:
    """The one of `known` whom a player names with this key."""
    return next((other for other in known if key_for(player, other) == key), None)


def of(connection: Connection, player: str) -> dict[str, Appearance]:
    """Latest first, each as a seat of theirs showed them. Those whom the player blocks are not."""
    mine = results.alias()
    looks = func.max(results.c.name), func.max(results.c.picture)
    query = (
        select(results.c.player, matches.c.settings, *looks)
        .join_from(results, matches)
        .join(mine, mine.c.table_id == results.c.table_id)
        .where(mine.c.player == player, results.c.player != player)
        .group_by(results.c.player, matches.c.settings)
        .order_by(func.max(results.c.finished_ms).desc(), results.c.player)
    )
    found = _in_play(connection, player)
    for other, settings, name, picture in connection.execute(query):
        if _was_private(settings):
            found.setdefault(other, Appearance(name, picture))
    for block in blocks.made_by(connection, player):
        found.pop(block.blocked, None)
    return {other: shown for other, shown in found.items() if not is_outside(other)}


def invited_again(
    player: str, entrants: Iterable[Entrant], known: Collection[str]
) -> set[str] | None:
    """Whom "Play again" invites, of the `known` companions. None if that leaves out everybody."""
    others = {each.player for each in entrants if each.player and each.player != player}
    invited = others.intersection(known)
    return invited if invited or not others else None


def profiles_of(connection: Connection, players: Collection[str]) -> dict[str, Appearance]:
    """Of those who have given their profile a name."""
    named = profiles.select().where(profiles.c.player.in_(players), profiles.c.name != "")
    return {row.player: Appearance(row.name, row.picture) for row in connection.execute(named)}


@lru_cache(maxsize=256)  # A long record repeats a few settings.
def _was_private(settings: str) -> bool:
    return not SavedSettings.model_validate_json(settings).among_strangers


def _in_play(connection: Connection, player: str) -> dict[str, Appearance]:
    other = members.alias()
    company = select(other).where(other.c.table_id == members.c.table_id, other.c.player != player)
    query = (
        select(tables.c.id, tables.c.summary)
        .join(members)
        .where(members.c.player == player, members.c.finished_ms.is_(None), company.exists())
        .order_by(tables.c.updated_ms.desc())
        .limit(RUNNING_TABLES)
    )
    found: dict[str, Appearance] = {}
    for row in connection.execute(query):
        summary = sound_summary(row.id, row.summary)
        if summary is None or summary.setup.settings.among_strangers:
            continue
        if summary.status == "playing" and summary.setup.held_by(player):
            for seat in summary.setup.seats:
                if seat.player and seat.player != player and not seat.left:
                    found.setdefault(seat.player, Appearance(seat.name, seat.picture))
    return found
