"""Ratings and the leaderboard."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Float, Integer, Text, and_, column

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "ratings",
        Column("player", Text, primary_key=True),
        Column("preset", Text, primary_key=True),
        Column("rating", Integer, nullable=False),
        Column("deviation", Float, nullable=False),
        Column("games", Integer, nullable=False),
        Column("played_ms", BigInteger, nullable=False),
        Column("settled", Boolean, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("outside", Boolean, nullable=False),
    )
    shown = and_(column("listed", Boolean), column("settled", Boolean))
    op.create_index(
        "ix_ratings_leaderboard",
        "ratings",
        ["outside", "preset", "rating", "played_ms", "listed", "settled"],
        sqlite_where=shown,
        postgresql_where=shown,
    )
    op.create_table(
        "rating_changes",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("player", Text, nullable=False),
        Column("preset", Text, nullable=False),
        Column("number", Integer),
        Column("finished_ms", BigInteger, nullable=False),
        Column("rating", Integer, nullable=False),
        Column("change", Integer, nullable=False),
        Column("settled", Boolean, nullable=False),
    )
    op.create_index(
        "ix_rating_changes_graph", "rating_changes", ["player", "preset", "number"], unique=True
    )
    op.create_table(
        "uncounted_matches",
        Column("table_id", Text, primary_key=True),
        Column("finished_ms", BigInteger, nullable=False, index=True),
        Column("body", Text, nullable=False),
    )
