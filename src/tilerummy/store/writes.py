"""Adding to tables' logs, many tables to a transaction."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam

from .database import insert
from .schema import entries, members, tables

_ADVANCE = tables.update().where(
    tables.c.id == bindparam("table_id"), tables.c.revision == bindparam("after")
)
_APPEND = entries.insert()

Along = Callable[[Connection], object]
"""Something else that is saved in a write's own commit, or not at all."""


class Write(NamedTuple):
    """Entries for one table. They are saved, all or none, only if its log still ends at `after`."""

    table_id: str
    code: str
    after: int
    """0 makes the table, unless its id or its code is taken."""
    entries: Sequence[str]
    updated_ms: int
    due_ms: int | None
    """When the table next needs the server, for a bot's turn or a timer."""
    summary: str
    members: Collection[str] | None
    """None if they are as before. A table left with no members is deleted."""
    along: Sequence[Along] = ()


def save(connection: Connection, writes: Sequence[Write]) -> list[bool]:
    """Carry out each write that no other has overtaken, and say which those were."""
    # Every process locks rows in the same order, so two transactions cannot deadlock.
    order = sorted(range(len(writes)), key=lambda index: writes[index].table_id)
    won = {index: _advance(connection, writes[index]) for index in order}
    saved = [writes[index] for index in order if won[index]]
    rows = [
        {"table_id": write.table_id, "revision": revision, "body": body}
        for write in saved
        for revision, body in enumerate(write.entries, write.after + 1)
    ]
    if rows:
        connection.execute(_APPEND, rows)
    for write in saved:
        for work in write.along:
            work(connection)
        if write.members is not None:
            _set_members(connection, write.table_id, write.members)
    return [won[index] for index in range(len(writes))]


def _advance(connection: Connection, write: Write) -> bool:
    values = {
        "revision": write.after + len(write.entries),
        "updated_ms": write.updated_ms,
        "due_ms": write.due_ms,
        "summary": write.summary,
    }
    if write.after:
        values |= {"table_id": write.table_id, "after": write.after}
        return connection.execute(_ADVANCE, values).rowcount == 1
    create = insert(connection, tables).on_conflict_do_nothing().returning(tables.c.id)
    values |= {"id": write.table_id, "code": write.code}
    return connection.execute(create, values).first() is not None


def _set_members(connection: Connection, table_id: str, players: Collection[str]) -> None:
    if not players:
        connection.execute(tables.delete().where(tables.c.id == table_id))
        return
    connection.execute(members.delete().where(members.c.table_id == table_id))
    connection.execute(members.insert(), [{"table_id": table_id, "player": p} for p in players])
