"""A player's list of tables. It is read from their summaries, so that no table has to be loaded."""

import logging
from contextlib import suppress
from typing import NamedTuple

from ..store.entries import Summary
from .log import now_ms, prepare
from .reading import require_playable
from .refusals import Refusal
from .rooms import Rooms

logger = logging.getLogger(__name__)

MAX_LISTED = 200


class Listing(NamedTuple):
    summaries: list[Summary]
    """Latest first."""
    damaged: list[str]
    """The ids of the tables that cannot be opened."""


async def tables_of(rooms: Rooms, player: str) -> Listing:
    listing = Listing([], [])
    for table_id, saved in await rooms.store.summaries(player, MAX_LISTED):
        try:
            listing.summaries.append(await _summary(rooms, table_id, saved))
        except Refusal as refusal:
            if refusal.code == "damaged":
                listing.damaged.append(table_id)
    return listing


async def _summary(rooms: Rooms, table_id: str, saved: str) -> Summary:
    """One that is damaged is made again from the log."""
    with suppress(ValueError):
        summary = Summary.model_validate_json(saved)
        require_playable(summary.setup)
        if summary.id == table_id:
            return summary
    state = (await rooms.history(table_id))[-1].state
    logger.warning("The summary of table %s was damaged, and is made again.", table_id)
    _, write = prepare(state, [], now_ms())
    await rooms.store.write(write)
    return state.summary
