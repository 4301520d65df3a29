"""Finished rounds, for the coach's routes. A running round never leaves this file."""

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from ..tables.history import PlayedRound, played_rounds
from .players import player
from .services import services

__all__ = ["PlayedRound", "finished_rounds", "my_finished_rounds"]


async def finished_rounds(request: Request, table_id: str) -> list[PlayedRound]:
    """In the order played. Like a spectator, anybody who knows the table's id may see them."""
    history = await services(request).hall.history(table_id)
    return await run_in_threadpool(played_rounds, history, player(request))


async def my_finished_rounds(request: Request, limit: int) -> list[PlayedRound]:
    """From the tables on the asker's list, latest first."""
    rounds: list[PlayedRound] = []
    for table in await services(request).hall.tables_of(player(request)):
        if table.rounds_finished and len(rounds) < limit:
            rounds += reversed(await finished_rounds(request, table.id))
    return rounds[:limit]
