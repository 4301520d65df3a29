"""Outside bots."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "outside_bots",
        Column("bot", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("name", Text, nullable=False),
        Column("folded_name", Text, nullable=False, unique=True),
        Column("made_ms", BigInteger, nullable=False),
        Column("connection", Text),
        Column("online_until_ms", BigInteger, nullable=False, index=True),
        Column("most_games", Integer, nullable=False),
    )
