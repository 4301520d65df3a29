"""The games: each table's log, and whose lists it is on."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Table, Text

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
)
"""Where each log ends, and what is needed to find or list a table without reading its log."""

members = Table(
    "members",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Text, primary_key=True, index=True),
)
"""Whose list of games a table is on. It follows from the log."""
