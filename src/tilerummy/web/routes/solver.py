"""The solver and the referee over HTTP: one batch line in, one out."""

from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from fastapi import APIRouter, Depends, Request

from ...lanes import Lane
from ...queries import CheckAnswer, Json, SolveAnswer, answer_check, answer_solve, read_query
from ...words import Words, words
from ..guard.limits import Quota, client
from ..preferences import language
from ..protocol.positions import CheckQuery, SolveQuery, takes
from ..rated_positions import NO_RATED_POSITION
from ..services import services

T = TypeVar("T")

SEARCHES_AT_ONCE = Quota("too-fast", 24)
"""For the solver's and the coach's routes, from everybody."""


async def searching() -> AsyncIterator[None]:
    with SEARCHES_AT_ONCE.taken():
        yield


router = APIRouter(prefix="/api", dependencies=[Depends(searching)])


@router.post("/solve", openapi_extra=takes(SolveQuery), dependencies=NO_RATED_POSITION)
async def solve(request: Request) -> SolveAnswer:
    return await answered(request, answer_solve, services(request).lanes.solves)


@router.post("/check", openapi_extra=takes(CheckQuery))
async def check(request: Request) -> CheckAnswer:
    return await answered(request, answer_check, services(request).lanes.verdicts)


async def answered(request: Request, answer: Callable[[Json, Words], T], lane: Lane) -> T:
    """The answer to the query in this request's body."""
    body, catalogue = await request.body(), words(language(request))
    return await lane.run_for(client(request), lambda: answer(read_query(body), catalogue))
