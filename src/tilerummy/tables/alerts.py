"""Whom a change at a table must be told to, as rows for the outbox."""

from collections.abc import Sequence

from ..store.writes import Along
from .state import Outcome, TableState


def saved_with(before: TableState, outcomes: Sequence[Outcome]) -> list[Along]:
    return []
