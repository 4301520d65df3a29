"""Results, puzzle days and invitations, and whom each table waits for.

Lists are right at once, from the summaries. Results need the logs, which the server reads later.
"""

import json
from contextlib import suppress

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_results()
    _add_invitations()
    op.add_column("tables", Column("waiting_for", Text))
    op.add_column("tables", Column("deadline_ms", BigInteger))
    op.add_column("tables", Column("pressing", Boolean))
    op.add_column("tables", Column("unrecorded", Boolean))
    op.add_column("members", Column("finished_ms", BigInteger))
    _fill_lists()
    marked = text("unrecorded IS NOT NULL")
    op.create_index(
        "ix_tables_unrecorded",
        "tables",
        ["unrecorded"],
        sqlite_where=marked,
        postgresql_where=marked,
    )
    op.drop_index("ix_members_player", "members")
    op.create_index("ix_members_list", "members", ["player", "finished_ms", "table_id"])


def _add_results() -> None:
    op.create_table(
        "matches",
        Column("table_id", Text, primary_key=True),
        Column("finished_ms", BigInteger, nullable=False),
        Column("preset", Text, nullable=False),
        Column("house_rules", Boolean, nullable=False),
        Column("settings", Text, nullable=False),
        Column("lineup", Text, nullable=False),
        Column("scores", Text, nullable=False),
    )
    op.create_table(
        "results",
        Column("table_id", Text, ForeignKey("matches.table_id"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("player", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("picture", Text, nullable=False),
        Column("finished_ms", BigInteger, nullable=False),
        Column("place", Integer, nullable=False),
        Column("points", Integer, nullable=False),
    )
    op.create_index("ix_results_record", "results", ["player", "finished_ms", "table_id"])
    op.create_table(
        "puzzle_days",
        Column("player", Text, primary_key=True),
        Column("day", Text, primary_key=True),
    )


def _add_invitations() -> None:
    op.create_table(
        "invitations",
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("player", Text, primary_key=True, index=True),
        Column("sender", Text, primary_key=True),
        Column("sent_ms", BigInteger, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "stopped_senders",
        Column("player", Text, primary_key=True),
        Column("sender", Text, primary_key=True),
    )


def _fill_lists() -> None:
    connection = op.get_bind()
    finished, waiting, unrecorded = [], [], []
    for row in connection.execute(text("SELECT id, updated_ms, due_ms, summary FROM tables")):
        try:
            summary = json.loads(row.summary)
            running = summary["status"] in ("lobby", "playing")
        except (ValueError, LookupError, TypeError):  # Damaged. Its log will tell.
            unrecorded.append({"id": row.id})
            continue
        if not running:
            unrecorded.append({"id": row.id})
            finished.append({"id": row.id, "at": row.updated_ms})
            continue
        with suppress(LookupError, TypeError):  # No round is running.
            seats = summary["setup"]["seats"]
            seat = seats[summary["turn"]]
            # A bot's turn is due at once, and a summary does not say who has resigned.
            if isinstance(seat["player"], str) and row.due_ms != row.updated_ms:
                pressing = len({s["player"] for s in seats if s["player"] and not s["left"]}) > 1
                waiting.append({"id": row.id, "player": seat["player"], "pressing": pressing})
    for statement, rows in (
        ("UPDATE members SET finished_ms = :at WHERE table_id = :id", finished),
        ("UPDATE tables SET unrecorded = TRUE WHERE id = :id", unrecorded),
        (
            "UPDATE tables SET waiting_for = :player, deadline_ms = due_ms, pressing = :pressing"
            " WHERE id = :id",
            waiting,
        ),
    ):
        if rows:
            connection.execute(text(statement), rows)
