"""Attempts at puzzles."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "puzzle_attempts",
        Column("player", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("attempt", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("difficulty", Integer, nullable=False),
        Column("solved", Boolean, nullable=False),
        Column("made_ms", BigInteger, nullable=False),
    )
    op.create_index("ix_puzzle_attempts_order", "puzzle_attempts", ["player", "made_ms"])
