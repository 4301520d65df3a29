"""The games: each table's log, and whose lists it is on."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from .base import metadata

entries = Table(
    "entries",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)
"""Each table's log, from revision 1. It is only ever added to, and all else follows from it."""

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("revision", Integer, nullable=False),
    Column("updated_ms", BigInteger, nullable=False),
    Column("due_ms", BigInteger, index=True),
    Column("summary", Text, nullable=False),
    Column("waiting_for", Text),
    Column("deadline_ms", BigInteger),
    Column("pressing", Boolean),
    Column("unrecorded", Boolean),
)
"""Where each log ends, and what is needed to find or list a table without reading its log.

`store.writes.Wait` explains three of the columns. `unrecorded` marks a table from before there were
results, whose log may hold one.
"""

Index(
    "ix_tables_unrecorded",
    tables.c.unrecorded,
    sqlite_where=tables.c.unrecorded.is_not(None),
    postgresql_where=tables.c.unrecorded.is_not(None),
)

members = Table(
    "members",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Text, primary_key=True),
    Column("finished_ms", BigInteger),
    Index("ix_members_list", "player", "finished_ms", "table_id"),
)
"""Whose list of games a table is on. It follows from the log.

With `finished_ms` here, a player's running games are found without a look at all their old ones.
"""
