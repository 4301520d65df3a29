"""Finished rounds, for the coach's routes. A running round never leaves this file."""

from contextlib import suppress

from fastapi import Request

from ..tables.history import PlayedRound, played_rounds
from ..tables.refusals import Refusal
from .players import player
from .services import services

__all__ = ["PlayedRound", "finished_rounds", "my_finished_rounds"]


async def finished_rounds(request: Request, table_id: str) -> list[PlayedRound]:
    """In the order played. Like a spectator, anybody who knows the table's id may see them."""
    history = await services(request).rooms.history(table_id)
    return await services(request).lanes.logs.run(played_rounds, history, player(request))


async def my_finished_rounds(request: Request, limit: int) -> list[PlayedRound]:
    """From the tables on the asker's list, latest first."""
    rounds: list[PlayedRound] = []
    for table in (await services(request).rooms.tables_of(player(request))).summaries:
        if table.rounds_finished and len(rounds) < limit:
            with suppress(Refusal):  # It is damaged, or has just been removed.
                rounds += reversed(await finished_rounds(request, table.id))
    return rounds[:limit]
