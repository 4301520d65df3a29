"""What a player says of themselves: a name, a picture and a language."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from ..store.database import insert
from ..store.schema.profiles import profiles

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


def change(connection: Connection, player: str, **changes: str) -> None:
    row = insert(connection, profiles).values(player=player, **Details(**changes)._asdict())
    connection.execute(row.on_conflict_do_update(index_elements=["player"], set_=changes))


def fill_in(connection: Connection, player: str, offered: Details) -> None:
    """Take from `offered` whatever is not yet known."""
    known = read(connection, player)._asdict()
    if missing := {f: value for f, value in offered._asdict().items() if value and not known[f]}:
        change(connection, player, **missing)
