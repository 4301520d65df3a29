"""The club's list of tables, blocks and reports."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
