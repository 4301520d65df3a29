"""Score pads and named house rules that a player keeps."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("score_pads", "named_rules"):
        op.create_table(
            name,
            Column("player", Text, primary_key=True),
            Column("id", Text, primary_key=True),
            Column("revision", BigInteger, nullable=False),
            Column("content", Text, nullable=False),
            Column("updated_ms", BigInteger, nullable=False),
        )
