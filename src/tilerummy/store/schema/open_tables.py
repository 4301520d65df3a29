"""The club's list of tables, blocks and reports."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from .base import MENTION, OWNER, WITHHELD, metadata

club_tables = Table(
    "club_tables",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, nullable=False),
    Column("host", Text, nullable=False),
    Column("since_ms", BigInteger, nullable=False),
    Column("fresh_until_ms", BigInteger, nullable=False),
    Index("ix_club_tables_kind", "kind", "fresh_until_ms"),
)
"""The tables that the club may show. `store.club_tables` explains the columns."""

blocks = Table(
    "blocks",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("blocked", Text, primary_key=True, index=True, info=MENTION),
    Column("name", Text, nullable=False),
    Column("picture", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)
"""Whom a player never wants to meet. `name` and `picture` are the other's, as they then were."""

reports = Table(
    "reports",
    metadata,
    Column("number", Integer, primary_key=True, info=WITHHELD),
    Column("key", Text, nullable=False, unique=True, info=WITHHELD),
    Column("player", Text, nullable=False, index=True, info=OWNER),
    Column("reported", Text, nullable=False, index=True, info=MENTION),
    Column("table_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("closed_ms", BigInteger, index=True),
)
"""What players have told whoever runs the server. A report outlives its table.

`name` is that of the reported player at the time. `key` makes a report safe to send again.
"""
