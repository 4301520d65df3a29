"""The solver and the referee over HTTP: one batch line in, one out."""

from collections.abc import Callable

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from ..queries import Json, answer_check, answer_solve, read_query
from ..words import Words, words
from .preferences import language

router = APIRouter(prefix="/api")


@router.post("/solve")
async def solve(request: Request) -> JSONResponse:
    return await _respond(request, answer_solve)


@router.post("/check")
async def check(request: Request) -> JSONResponse:
    return await _respond(request, answer_check)


async def _respond(request: Request, answer: Callable[[Json, Words], Json]) -> JSONResponse:
    query = read_query(await request.body())
    return JSONResponse(await run_in_threadpool(answer, query, words(language(request))))
