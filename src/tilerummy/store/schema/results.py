"""Results of finished matches, solved puzzles, and invitations between those who have played.

Results have no key into `tables`, because they outlive a table.
"""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from .base import JSON_TEXT, MENTION, OWNER, WITHHELD, metadata

matches = Table(
    "matches",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("finished_ms", BigInteger, nullable=False),
    Column("preset", Text, nullable=False),
    Column("house_rules", Boolean, nullable=False),
    Column("settings", Text, nullable=False, info=JSON_TEXT),
    Column("lineup", Text, nullable=False, info=JSON_TEXT),
    Column("scores", Text, nullable=False, info=JSON_TEXT),
)
"""How each match ended, with nothing that names a person. `store.results` reads the JSON."""

results = Table(
    "results",
    metadata,
    Column("table_id", Text, ForeignKey("matches.table_id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False, info=OWNER),
    Column("name", Text, nullable=False),
    Column("picture", Text, nullable=False),
    Column("finished_ms", BigInteger, nullable=False),
    Column("place", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Index("ix_results_record", "player", "finished_ms", "table_id"),
)
"""Each person's seat in a match. With the row gone, the match still has that seat and its score."""

puzzle_days = Table(
    "puzzle_days",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("day", Text, primary_key=True),
)
"""The dates of the daily puzzles that a player has solved."""

invitations = Table(
    "invitations",
    metadata,
    Column(
        "table_id",
        Text,
        ForeignKey("tables.id", ondelete="CASCADE"),
        primary_key=True,
        info=WITHHELD,
    ),
    Column("player", Text, primary_key=True, index=True, info=OWNER),
    Column("sender", Text, primary_key=True, info=MENTION),
    Column("sent_ms", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
)
"""To a table in its lobby. `state` is open, declined, or stopped, which its sender is not told."""

stopped_senders = Table(
    "stopped_senders",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("sender", Text, primary_key=True, info=MENTION),
)
"""Whose invitations a player does not want."""
