"""Everything that the database holds of one player, found by the marks on the schema's columns.

A feature that keeps something for a player marks its columns, and is then part of every merge,
deletion and download. Seats are not here: they change only through a table's log.
"""

import json
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import Column, Connection, exists, select

from .schema import metadata


def hand_over(connection: Connection, player: str, heir: str) -> None:
    """Make a player's rows the heir's. Where both have one with the same key, the heir's stays."""
    for column in (*marked("owner"), *marked("mention")):
        table = column.table
        if column.primary_key:
            heirs = table.alias()
            same_key = [heirs.c[key.name] == key for key in table.primary_key if key is not column]
            taken = exists().where(heirs.c[column.name] == heir, *same_key)
            connection.execute(table.delete().where(column == player, taken))
        connection.execute(table.update().where(column == player).values({column: heir}))
    for mention in marked("mention"):  # Or else the heir might be muting themselves.
        for owner in (column for column in mention.table.c if column.info.get("owner")):
            connection.execute(mention.table.delete().where(mention == heir, owner == heir))


def erase(connection: Connection, player: str) -> None:
    for column in marked("owner"):
        connection.execute(column.table.delete().where(column == player))


def forget_devices(connection: Connection, devices: Collection[str]) -> None:
    for column in marked("device"):
        connection.execute(column.table.delete().where(column.in_(devices)))


def listed(connection: Connection, player: str) -> dict[str, list[dict[str, Any]]]:
    """A player's rows by the name of their table, without the columns that are withheld."""
    found = {}
    for owner in marked("owner"):
        shown = [column for column in owner.table.columns if not column.info.get("withheld")]
        if not shown:
            continue
        query = select(*shown).where(owner == player).order_by(*owner.table.primary_key)
        found[owner.table.name] = [
            {
                column.name: json.loads(value) if value and column.info.get("json") else value
                for column, value in zip(shown, row, strict=True)
            }
            for row in connection.execute(query)
        ]
    return found


def marked(mark: str) -> Iterator[Column[Any]]:
    for table in metadata.sorted_tables:
        yield from (column for column in table.columns if column.info.get(mark))
