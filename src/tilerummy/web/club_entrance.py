"""What the home page says of the club. It never leads anybody to an empty list."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from fastapi import Request

from ..store.database import StoreError
from .players import device_id
from .services import services

# The home page is whole without the club, so it does not wait for a database that is away.
PATIENCE_SECONDS = 0.5


class Company(NamedTuple):
    """What a visitor would find on the club's list, besides their own tables."""

    open_tables: int = 0
    games: int = 0


async def company(request: Request) -> Company:
    with suppress(StoreError, TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            listed = await services(request).club_list.current()
            if listed.rows:
                device = await services(request).directory.device(device_id(request))
                rows, mine = listed.seen_by(device.player)
                playing = [row.round > 0 for row in rows if row.id not in mine]
                return Company(playing.count(False), playing.count(True))
    return Company()
