"""Push subscriptions, and the outbox."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "subscriptions",
        Column("device", Text, primary_key=True),
        Column("player", Text, nullable=False, index=True),
        Column("language", Text, nullable=False),
        Column("service", Text, nullable=False),
        Column("endpoint", Text, unique=True),
        Column("p256dh", Text),
        Column("auth", Text),
        Column("paused_until_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("device", Text, primary_key=True),
        Column("table_id", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("occasion", BigInteger, primary_key=True, autoincrement=False),
        Column("player", Text, nullable=False, index=True),
        Column("due_ms", BigInteger, nullable=False, index=True),
        Column("expires_ms", BigInteger, nullable=False),
        Column("attempts", Integer, nullable=False),
    )
    op.create_table(
        "push_key",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("private_pem", Text, nullable=False),
    )
