"""The club's list of tables, blocks and reports."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "club_tables",
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("kind", Text, nullable=False),
        Column("host", Text, nullable=False),
        Column("since_ms", BigInteger, nullable=False),
        Column("fresh_until_ms", BigInteger, nullable=False),
    )
    op.create_index("ix_club_tables_kind", "club_tables", ["kind", "fresh_until_ms"])
    op.create_table(
        "blocks",
        Column("player", Text, primary_key=True),
        Column("blocked", Text, primary_key=True, index=True),
        Column("name", Text, nullable=False),
        Column("picture", Text, nullable=False),
        Column("at_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "reports",
        Column("number", Integer, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        Column("player", Text, nullable=False, index=True),
        Column("reported", Text, nullable=False, index=True),
        Column("table_id", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("note", Text, nullable=False),
        Column("at_ms", BigInteger, nullable=False),
        Column("closed_ms", BigInteger, index=True),
    )
