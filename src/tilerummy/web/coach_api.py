"""The routes of the review and the puzzles, with those of the solver page and the score pad."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Query, Request

from .. import coach
from ..queries import Json, read_position, read_query
from ..rules import PRESETS, InputError, Round, Tiles
from ..rules.errors import N_
from ..tables.commands import Input
from ..tables.state import names
from . import position_api, scorepad_api
from .history import PlayedRound, finished_rounds, my_finished_rounds
from .position_api import position_json, rows_json, rules_json

T = TypeVar("T")

RECENT_ROUNDS = 8
CHANCES_A_ROUND = 3

router = APIRouter()
router.include_router(position_api.router)
router.include_router(scorepad_api.router)

# Self-play and reviews are mostly Python. On one thread, any number of requests for them leaves
# the tables their share of the interpreter.
_thread = ThreadPoolExecutor(1, "coach")
_daily = lru_cache(1)(coach.daily)


class Wish(Input):
    rules: Literal["greek", "classic"] = "greek"
    grade: coach.Grade = "easy"


@router.get("/api/review/{table_id}")
async def review(
    request: Request, table_id: str, number: Annotated[int | None, Query(alias="round")] = None
) -> Json:
    """A finished round of a table: the latest, unless one is named."""
    rounds = await finished_rounds(request, table_id)
    number = len(rounds) if number is None else number
    if not 1 <= number <= len(rounds):
        raise InputError(N_("A round can be reviewed only when it is over."))
    return {"rounds": len(rounds), **await _in_turn(lambda: review_json(rounds[number - 1]))}


@router.get("/api/puzzle/daily")
async def daily_puzzle() -> Json:
    today = datetime.now(UTC).date()
    return {"day": str(today), **_puzzle(await _in_turn(lambda: _daily(today)))}


@router.post("/api/puzzle/new")
async def new_puzzle(wish: Wish) -> Json:
    rules, seed = PRESETS[wish.rules], secrets.token_hex()
    return _puzzle(await _in_turn(lambda: coach.generate(rules, wish.grade, seed)))


@router.post("/api/puzzle")
async def linked_puzzle(request: Request) -> Json:
    """Grade the position that a link holds."""
    position, rules = read_position(read_query(await request.body()))
    puzzle = await _in_turn(lambda: coach.graded(position, rules))
    if puzzle is None:
        raise InputError(N_("No play lays this whole rack, so it is not a puzzle."))
    return _puzzle(puzzle)


@router.get("/api/puzzle/missed")
async def missed_puzzles(request: Request) -> Json:
    rounds = await my_finished_rounds(request, RECENT_ROUNDS)
    return {"puzzles": await _in_turn(lambda: [p for played in rounds for p in _missed(played)])}


async def _in_turn(work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_thread.submit(work))


def _missed(played: PlayedRound) -> list[Json]:
    chances = coach.missed_chances(coach.review(played.start, played.moves), played.my_seats)
    return list(map(_puzzle, chances[:CHANCES_A_ROUND]))


def _puzzle(puzzle: coach.Puzzle) -> Json:
    start = puzzle.position
    position = position_json(puzzle.rules, start.table, start.rack, start.opened)
    return {"position": position, "grade": puzzle.grade, "cuts": puzzle.cuts}


def review_json(played: PlayedRound) -> Json:
    turns = coach.review(played.start, played.moves)
    return {
        "round": played.number,
        **rules_json(played.start.rules),
        "seats": [
            {"kind": "bot" if who.bot else "person", "name": who.name, "mine": n in played.my_seats}
            for n, who in enumerate(played.players)
        ],
        "turns": list(map(_turn, turns)),
        "frames": [_frame(played.start), *(_frame(turn.after) for turn in turns)],
    }


def _turn(turn: coach.Turn) -> Json:
    return {
        "seat": turn.seat,
        "opened": turn.before.opened[turn.seat],
        "laid": names(turn.laid),
        "drawn": turn.drawn and str(turn.drawn),
        "discarded": turn.discarded and str(turn.discarded),
        "most": len(turn.fullest),
        "mark": turn.mark,
    }


def _frame(state: Round) -> Json:
    racks = [Tiles(sorted(rack)) for rack in state.racks]
    return {"table": rows_json(state.table), "racks": rows_json(racks)}
