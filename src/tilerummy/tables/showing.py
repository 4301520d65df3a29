"""Keeping the club's list in step with a table, in the table's own commit."""

from functools import partial

from ..store import club_tables
from ..store.writes import Along
from .state import TableState


def saved_with(before: TableState, after: TableState) -> list[Along]:
    """Nothing for a private table, nor for a move that leaves the seats and the status alone."""
    if not (before.setup.settings.among_strangers or after.setup.settings.among_strangers):
        return []
    if before.revision and before.setup is after.setup and before.status == after.status:
        return []
    return [partial(club_tables.update, after.id, after.status, after.setup, after.updated_ms)]
