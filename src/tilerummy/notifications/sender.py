"""Delivers the outbox."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ..tables.rooms import Rooms


class Sender:
    def __init__(self, rooms: Rooms, public_url: str | None) -> None:
        self._rooms, self._public_url = rooms, public_url

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield
