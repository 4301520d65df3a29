"""The solver and the referee over HTTP: one batch line in, one out."""

from collections.abc import Callable

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from ..lanes import Lane
from ..queries import Json, answer_check, answer_solve, read_query
from ..words import Words, words
from .limits import client
from .preferences import language
from .services import services

router = APIRouter(prefix="/api")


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
