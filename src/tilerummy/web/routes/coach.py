"""The routes of the review."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Request

from ... import coach
from ...rules import InputError
from ...rules.errors import N_
from ...tables.history import PlayedRound, played_rounds
from ..guard.limits import client
from ..players import Me
from ..protocol.coach import Review
from ..services import services
from .solver import searching

T = TypeVar("T")

router = APIRouter(dependencies=[Depends(searching)])


@router.get("/api/review/{table_id}")
async def review(
    request: Request,
    table_id: str,
    me: Me,
    number: Annotated[int | None, Query(alias="round")] = None,
) -> Review:
    """A finished round of a table: the latest, unless one is named."""
    rounds = await finished_rounds(request, table_id, me)
    number = len(rounds) if number is None else number
    if not 1 <= number <= len(rounds):
        raise InputError(N_("A round can be reviewed only when it is over."))
    played = rounds[number - 1]
    turns = await in_lane(request, lambda: coach.review(played.start, played.moves))
    return Review.of(played, turns, len(rounds))


async def finished_rounds(request: Request, table_id: str, me: str) -> list[PlayedRound]:
    """In the order played. Like a spectator, anybody who knows the table's id may see them."""
    history = await services(request).rooms.history(table_id)
    return await services(request).lanes.history.run(played_rounds, history, me)


async def in_lane(request: Request, work: Callable[[], T]) -> T:
    return await services(request).lanes.coach.run_for(client(request), work)
