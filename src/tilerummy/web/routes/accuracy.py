"""My accuracy across games, and the work in the background that keeps it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import get_args

from fastapi import APIRouter, FastAPI, Request
from sqlalchemy import Connection

from ...records import accuracy
from ...rules.options import Preset
from ...tables.background import in_background
from ..guard.limits import client
from ..players import Me
from ..protocol.analysis import Accuracy, AccuracyTrend
from ..services import services
from .record import RECORDS

JUDGED_ON_REQUEST = 2
"""A round that has only just ended is not left out for the sake of the background's next look."""


@asynccontextmanager
async def _judging(app: FastAPI) -> AsyncIterator[None]:
    server = app.state.services
    async with in_background(accuracy.keep_judging(server.rooms, server.lanes)):
        yield


router = APIRouter(lifespan=_judging)


@router.get("/api/accuracy")
async def my_accuracy(request: Request, me: Me) -> Accuracy:
    def read(connection: Connection) -> Accuracy:
        found = {preset: accuracy.trend(connection, me, preset) for preset in get_args(Preset)}
        return Accuracy(
            trends=[AccuracyTrend(preset=name, **t._asdict()) for name, t in found.items() if t]
        )

    RECORDS.take(client(request))
    rooms, lanes = services(request).rooms, services(request).lanes
    for _ in range(JUDGED_ON_REQUEST if me else 0):
        if not await accuracy.judge_next(rooms, lanes, me):
            break
    await accuracy.wait_for_claimed(rooms, me)
    return await rooms.store.read(read)
