"""Each person's accuracy in each finished round."""

from alembic import op
from sqlalchemy import BigInteger, Column, Float, Integer, Text, text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "accuracies",
        Column("table_id", Text, primary_key=True),
        Column("round", Integer, primary_key=True, autoincrement=False),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("player", Text, nullable=False),
        Column("preset", Text, nullable=False),
        Column("finished_ms", BigInteger, nullable=False),
        Column("accuracy", Float),
        Column("decisions", Integer),
        Column("due_ms", BigInteger),
    )
    op.create_index("ix_accuracies_player", "accuracies", ["player", "preset", "finished_ms"])
    due = text("due_ms IS NOT NULL")
    op.create_index(
        "ix_accuracies_due", "accuracies", ["due_ms"], sqlite_where=due, postgresql_where=due
    )
