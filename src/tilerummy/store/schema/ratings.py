"""Ratings, how each rated match changed them, and the matches that are still to be counted."""

from sqlalchemy import BigInteger, Boolean, Column, Float, Index, Integer, Table, Text, and_

from .base import OWNER, metadata

ratings = Table(
    "ratings",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("preset", Text, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("deviation", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("played_ms", BigInteger, nullable=False),
    Column("settled", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("outside", Boolean, nullable=False),
)
"""`listed` is the player's choice to be on the leaderboard. Outside bots have one of their own."""

ON_A_LEADERBOARD = and_(ratings.c.listed, ratings.c.settled)

Index(
    "ix_ratings_leaderboard",
    *ratings.c["outside", "preset", "rating", "played_ms", "listed", "settled"],
    sqlite_where=ON_A_LEADERBOARD,
    postgresql_where=ON_A_LEADERBOARD,
)

rating_changes = Table(
    "rating_changes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False, info=OWNER),
    Column("preset", Text, nullable=False),
    Column("number", Integer),
    Column("finished_ms", BigInteger, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    Column("settled", Boolean, nullable=False),
    Index("ix_rating_changes_graph", "player", "preset", "number", unique=True),
)
"""`rating` is as it was after the match. Like a result, a row outlives its table.

`number` counts the games of a rating, from 1. It is null once a merge has dropped that rating.
"""

uncounted_matches = Table(
    "uncounted_matches",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("finished_ms", BigInteger, nullable=False, index=True),
    Column("body", Text, nullable=False),
)
"""A row is made in the commit that ends a rated match, and goes in the one that moves its ratings.

The body is a `store.ratings.RatedMatch`.
"""
