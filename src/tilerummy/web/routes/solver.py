"""The solver and the referee over HTTP: one batch line in, one out."""

from collections.abc import AsyncIterator, Callable

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse

from ...lanes import Lane
from ...queries import Json, answer_check, answer_solve, read_query
from ...words import Words, words
from ..guard.limits import Places, client
from ..preferences import language
from ..services import services

SEARCHES_AT_ONCE = Places("too-fast", 24)
"""For the solver's and the coach's routes, from everybody."""


async def searching() -> AsyncIterator[None]:
    with SEARCHES_AT_ONCE.taken():
        yield


router = APIRouter(prefix="/api", dependencies=[Depends(searching)])


@router.post("/solve")
async def solve(request: Request) -> JSONResponse:
    return await _respond(request, answer_solve, services(request).lanes.solves)


@router.post("/check")
async def check(request: Request) -> JSONResponse:
    return await _respond(request, answer_check, services(request).lanes.verdicts)


async def _respond(
    request: Request, answer: Callable[[Json, Words], Json], lane: Lane
) -> JSONResponse:
    query = read_query(await request.body())
    return JSONResponse(
        await lane.run_for(client(request), answer, query, words(language(request)))
    )
