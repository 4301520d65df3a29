"""Bans, membership, barred names and expiry."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "site",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("changes", BigInteger, nullable=False),
        Column("members_only", Boolean, nullable=False),
        Column("url", Text, nullable=False),
        Column("contact", Text, nullable=False),
        Column("door_code", Text, nullable=False),
        Column("expiry_from_ms", BigInteger),
        Column("backup_ms", BigInteger),
    )
    op.create_table(
        "bans",
        Column("player", Text, primary_key=True),
        Column("reason", Text, nullable=False),
        Column("banned_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "banned_devices",
        Column("device", Text, primary_key=True),
        Column("player", Text, nullable=False, index=True),
    )
    op.create_table(
        "memberships",
        Column("player", Text, primary_key=True),
        Column("joined_ms", BigInteger, nullable=False),
        Column("removed_at_code", Text),
    )
    op.create_table(
        "barred_names",
        Column("player", Text, primary_key=True),
        Column("folded_name", Text, primary_key=True),
    )
    op.create_table(
        "orders",
        Column("player", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("old_name", Text, nullable=False),
        Column("given_ms", BigInteger, nullable=False),
    )
    op.add_column("profiles", Column("empty_since_ms", BigInteger))
