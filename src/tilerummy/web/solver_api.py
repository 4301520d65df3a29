"""The solver and the referee over HTTP: one batch line in, one out."""

from collections.abc import Callable

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from ..queries import Json, answer_check, answer_solve, read_query
from ..rules import InputError
from ..words import Words, error_message, words
from .pages import language

router = APIRouter(prefix="/api")


@router.post("/solve")
async def solve(request: Request) -> JSONResponse:
    return await _respond(request, answer_solve)


@router.post("/check")
async def check(request: Request) -> JSONResponse:
    return await _respond(request, answer_check)


async def _respond(request: Request, answer: Callable[[Json, Words], Json]) -> JSONResponse:
    catalogue = words(language(request))
    try:
        query = read_query(await request.body())
        return JSONResponse(await run_in_threadpool(answer, query, catalogue))
    except InputError as error:
        return JSONResponse({"error": error_message(error, catalogue)}, status_code=400)
