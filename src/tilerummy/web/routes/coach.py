"""The routes of the review and the puzzles."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Request

from ... import coach
from ...queries import read_position, read_query
from ...rules import InputError, house_rules
from ...rules.errors import N_
from ...tables.history import PlayedRound, played_rounds
from ...tables.listing import tables_of
from ...tables.refusals import Refusal
from ..guard.limits import client
from ..players import Me
from ..protocol import positions
from ..protocol.coach import DailyPuzzle, MissedPuzzles, NewPuzzle, Puzzle, Review
from ..services import services
from .solver import searching

T = TypeVar("T")

RECENT_ROUNDS = 8
CHANCES_A_ROUND = 3

router = APIRouter(dependencies=[Depends(searching)])

_daily = lru_cache(1)(coach.daily)


@router.get("/api/review/{table_id}")
async def review(
    request: Request,
    table_id: str,
    me: Me,
    number: Annotated[int | None, Query(alias="round")] = None,
) -> Review:
    """A finished round of a table: the latest, unless one is named."""
    rounds = await _finished_rounds(request, table_id, me)
    number = len(rounds) if number is None else number
    if not 1 <= number <= len(rounds):
        raise InputError(N_("A round can be reviewed only when it is over."))
    played = rounds[number - 1]
    return await _in_lane(request, lambda: Review.of(played, _turns(played), len(rounds)))


@router.get("/api/puzzle/daily")
async def daily_puzzle(request: Request) -> DailyPuzzle:
    today = datetime.now(UTC).date()
    return DailyPuzzle.of(await _in_lane(request, lambda: _daily(today)), day=str(today))


@router.post("/api/puzzle/new")
async def new_puzzle(request: Request, new: NewPuzzle) -> Puzzle:
    rules, seed = house_rules(new.rules, new.options), secrets.token_hex()
    return Puzzle.of(await _in_lane(request, lambda: coach.generate(rules, new.grade, seed)))


@router.post("/api/puzzle", openapi_extra=positions.takes(positions.Query))
async def linked_puzzle(request: Request) -> Puzzle:
    """Grade the position that a link holds."""
    body = await request.body()
    puzzle = await _in_lane(request, lambda: coach.graded(*read_position(read_query(body))))
    if puzzle is None:
        raise InputError(N_("No play lays this whole rack, so it is not a puzzle."))
    return Puzzle.of(puzzle)


@router.get("/api/puzzle/missed")
async def missed_puzzles(request: Request, me: Me) -> MissedPuzzles:
    rounds = await _my_recent_rounds(request, me)
    puzzles = await _in_lane(request, lambda: [p for played in rounds for p in _missed(played)])
    return MissedPuzzles(puzzles=puzzles)


async def _finished_rounds(request: Request, table_id: str, me: str) -> list[PlayedRound]:
    """In the order played. Like a spectator, anybody who knows the table's id may see them."""
    history = await services(request).rooms.history(table_id)
    return await services(request).lanes.history.run(played_rounds, history, me)


async def _my_recent_rounds(request: Request, me: str) -> list[PlayedRound]:
    """From the tables on the asker's list, latest first."""
    rounds: list[PlayedRound] = []
    for table in (await tables_of(services(request).rooms, me)).summaries:
        if table.rounds_finished and len(rounds) < RECENT_ROUNDS:
            with suppress(Refusal):  # It is damaged, or has just been removed.
                rounds += reversed(await _finished_rounds(request, table.id, me))
    return rounds[:RECENT_ROUNDS]


async def _in_lane(request: Request, work: Callable[[], T]) -> T:
    return await services(request).lanes.coach.run_for(client(request), work)


def _turns(played: PlayedRound) -> list[coach.Turn]:
    return coach.review(played.start, played.moves)


def _missed(played: PlayedRound) -> list[Puzzle]:
    chances = coach.missed_chances(_turns(played), played.my_seats)
    return list(map(Puzzle.of, chances[:CHANCES_A_ROUND]))
