"""The one row through which `rummy admin` and the server's processes tell each other things."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from ..store.database import insert
from ..store.schema.admin import site


class Site(NamedTuple):
    changes: int = 0
    """Grows whenever the host changes something. Every process reads it each second."""
    members_only: bool = False
    """As the server was last started."""
    url: str = ""
    """Where players found the server when it was last started."""
    contact: str = ""
    """How to reach the host, in their own words."""
    door_code: str = ""
    """The secret in the link that makes somebody a member. Empty until the host asks for one."""
    expiry_from_ms: int | None = None
    """No time before this counts towards expiry. None until a server starts."""
    backup_ms: int | None = None


_READ = select(*(site.c[field] for field in Site._fields))


def read(connection: Connection) -> Site:
    return Site(*connection.execute(_READ).first() or ())


def change(connection: Connection, **values: object) -> None:
    """Set these fields, if any, and have every process look again at who may come in."""
    row = insert(connection, site).values({"id": 1, **Site(changes=1)._asdict(), **values})
    counted = {**values, "changes": site.c.changes + 1}
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=counted))
