"""Requests for quick pairing."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "pairing_requests",
        Column("player", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("status", Text, nullable=False),
        Column("preset", Text, nullable=False),
        Column("pace", Text, nullable=False),
        Column("rating", Integer, nullable=False),
        Column("asked_ms", BigInteger, nullable=False),
        Column("seen_ms", BigInteger, nullable=False),
        Column("table_id", Text),
        Column("opponent", Text),
        Column("missed_ms", BigInteger),
    )
    op.create_index("ix_pairing_requests_status", "pairing_requests", ["status", "seen_ms"])
