"""Whether a profile has anything in it.

Every row that the schema marks as a player's counts, unless its table is named here. So what a new
feature keeps is safe from expiry until somebody decides otherwise.
"""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, exists, literal, or_, select

from ..store.belongings import marked
from ..store.schema import members
from ..store.schema.admin import barred_names
from ..store.schema.pairing import pairing_requests
from ..store.schema.profiles import device_codes, profiles

INCIDENTAL = (profiles, barred_names, device_codes, pairing_requests)
"""Names, a picture and a language, and what was of use for only some minutes."""


def holding_columns() -> list[Column[Any]]:
    """Whoever is in one of these has something."""
    owned = [column for column in marked("owner") if column.table not in INCIDENTAL]
    return [members.c.player, *owned]


def holds_anything(player: ColumnElement[str]) -> ColumnElement[bool]:
    return or_(*(exists().where(column == player) for column in holding_columns()))


def is_empty(connection: Connection, player: str) -> bool:
    return not connection.scalar(select(holds_anything(literal(player))))
