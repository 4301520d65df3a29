"""What was said at each table."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, UniqueConstraint

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table("chats", _of_a_table(), Column("last_number", Integer, nullable=False))
    op.create_table(
        "chat_lines",
        _of_a_table(),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("player", Text, nullable=False, index=True),
        Column("command", Text, nullable=False),
        Column("seat", Integer, nullable=False),
        Column("name", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("at_ms", BigInteger, nullable=False),
        UniqueConstraint("table_id", "command"),
    )
    op.create_table(
        "chat_readers",
        _of_a_table(),
        Column("player", Text, primary_key=True, index=True),
        Column("last_read", Integer, nullable=False),
        Column("muted_all", Boolean, nullable=False),
    )
    op.create_table(
        "mutes",
        Column("player", Text, primary_key=True),
        Column("muted", Text, primary_key=True, index=True),
        Column("at_ms", BigInteger, nullable=False),
    )


def _of_a_table() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)
