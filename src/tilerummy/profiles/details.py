"""What a player says of themselves: a name, a picture and a language."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from ..store.database import insert
from ..store.schema.profiles import profiles
from ..tables.listing import tables_of
from ..tables.rooms import Rooms

Picture = Literal[
    "cat", "dog", "owl", "fox", "bear", "frog", "rabbit", "penguin", "fish", "sun", "lemon", "boat"
]


class Details(NamedTuple):
    """Each is empty until it is known."""

    name: str = ""
    picture: str = ""
    language: str = ""


def read(connection: Connection, player: str) -> Details:
    query = select(*(profiles.c[field] for field in Details._fields))
    return Details(*connection.execute(query.where(profiles.c.player == player)).first() or ())


async def known(rooms: Rooms, player: str) -> Details:
    """A player who has taken no seat since there have been profiles is named as at their latest."""
    kept = await rooms.store.read(lambda connection: read(connection, player))
    if kept.name or kept.language:
        return kept
    tables = (await tables_of(rooms, player)).summaries
    names = (seat.name for table in tables for seat in table.setup.seats if seat.player == player)
    return kept._replace(name=next(filter(None, names), ""))


def change(connection: Connection, player: str, **changes: str) -> None:
    row = insert(connection, profiles).values(player=player, **Details(**changes)._asdict())
    connection.execute(row.on_conflict_do_update(index_elements=["player"], set_=changes))


def fill_in(connection: Connection, player: str, offered: Details) -> None:
    """Take from `offered` whatever is not yet known."""
    known = read(connection, player)._asdict()
    if missing := {f: value for f, value in offered._asdict().items() if value and not known[f]}:
        change(connection, player, **missing)
