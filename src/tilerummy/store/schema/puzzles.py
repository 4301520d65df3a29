"""Attempts at puzzles, from which `records.puzzle_rating` works out a rating."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from .base import OWNER, WITHHELD, metadata

puzzle_attempts = Table(
    "puzzle_attempts",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("key", Text, primary_key=True),
    Column("attempt", Text, nullable=False, info=WITHHELD),
    Column("kind", Text, nullable=False),
    Column("difficulty", Integer, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("made_ms", BigInteger, nullable=False),
    Index("ix_puzzle_attempts_order", "player", "made_ms"),
)
"""A player's first attempt at each puzzle. `key` names the puzzle, and `attempt` the request."""
