"""How accurately each person played each finished round. Like a result, it outlives its table."""

from sqlalchemy import BigInteger, Column, Float, Index, Integer, Table, Text

from .base import OWNER, WITHHELD, metadata

accuracies = Table(
    "accuracies",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False, info=OWNER),
    Column("preset", Text, nullable=False),
    Column("finished_ms", BigInteger, nullable=False),
    Column("accuracy", Float),
    Column("decisions", Integer),
    Column("due_ms", BigInteger, info=WITHHELD),
    Index("ix_accuracies_player", "player", "preset", "finished_ms"),
)
"""A row is made as its round ends. Until it is judged, `due_ms` says when a process may take it."""

Index(
    "ix_accuracies_due",
    accuracies.c.due_ms,
    sqlite_where=accuracies.c.due_ms.is_not(None),
    postgresql_where=accuracies.c.due_ms.is_not(None),
)
