"""The routes of the puzzles."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from fastapi import APIRouter, Depends, Request

from ... import coach
from ...queries import read_position, read_query
from ...rules import InputError, house_rules
from ...rules.errors import N_
from ...tables.history import PlayedRound
from ...tables.listing import tables_of
from ...tables.refusals import Refusal
from ..players import Me
from ..protocol import positions
from ..protocol.puzzles import DailyPuzzle, MissedPuzzles, NewPuzzle, Puzzle
from ..services import services
from .coach import finished_rounds, in_lane
from .solver import searching

RECENT_ROUNDS = 8
CHANCES_A_ROUND = 3

router = APIRouter(dependencies=[Depends(searching)])

_daily = lru_cache(1)(coach.daily)


@router.get("/api/puzzle/daily")
async def daily_puzzle(request: Request) -> DailyPuzzle:
    today = datetime.now(UTC).date()
    return DailyPuzzle.of(await in_lane(request, lambda: _daily(today)), day=str(today))


@router.post("/api/puzzle/new")
async def new_puzzle(request: Request, new: NewPuzzle) -> Puzzle:
    rules, seed = house_rules(new.rules, new.options), secrets.token_hex()
    return Puzzle.of(await in_lane(request, lambda: coach.generate(rules, new.grade, seed)))


@router.post("/api/puzzle", openapi_extra=positions.takes(positions.Query))
async def linked_puzzle(request: Request) -> Puzzle:
    """Grade the position that a link holds."""
    body = await request.body()
    puzzle = await in_lane(request, lambda: coach.graded(*read_position(read_query(body))))
    if puzzle is None:
        raise InputError(N_("No play lays this whole rack, so it is not a puzzle."))
    return Puzzle.of(puzzle)


@router.get("/api/puzzle/missed")
async def missed_puzzles(request: Request, me: Me) -> MissedPuzzles:
    rounds = await _my_recent_rounds(request, me)
    puzzles = await in_lane(request, lambda: [p for played in rounds for p in _missed(played)])
    return MissedPuzzles(puzzles=puzzles)


async def _my_recent_rounds(request: Request, me: str) -> list[PlayedRound]:
    """From the tables on the asker's list, latest first."""
    rounds: list[PlayedRound] = []
    for table in (await tables_of(services(request).rooms, me)).summaries:
        if table.rounds_finished and len(rounds) < RECENT_ROUNDS:
            with suppress(Refusal):  # It is damaged, or has just been removed.
                rounds += reversed(await finished_rounds(request, table.id, me))
    return rounds[:RECENT_ROUNDS]


def _missed(played: PlayedRound) -> list[Puzzle]:
    chances = coach.missed_chances(coach.review(played.start, played.moves), played.my_seats)
    return list(map(Puzzle.of, chances[:CHANCES_A_ROUND]))
