"""The results that a change at a table adds to its players' records."""

from collections.abc import Sequence

from ..store.writes import Along
from .state import Outcome, TableState


def saved_with(before: TableState, outcomes: Sequence[Outcome]) -> list[Along]:
    return []
