"""Delivers the outbox. Every process does, each taking its own rows."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from ..tables.rooms import Rooms

if TYPE_CHECKING:
    from .vapid import Signer

logger = logging.getLogger(__name__)


class Sender:
    def __init__(self, rooms: Rooms, public_url: str | None) -> None:
        self._store, self._public_url = rooms.store, public_url
        self._signer: Signer | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield

    async def public_key(self) -> str:
        """What a browser subscribes with, so that only this server can post to it."""
        return (await self._get_signer()).public_key

    async def _get_signer(self) -> "Signer":
        if self._signer is None:
            await _import_aside("vapid")
            from .vapid import Signer, shared_key

            self._signer = Signer(await self._store.transact(shared_key), self._public_url)
        return self._signer


async def _import_aside(module: str) -> None:
    """On a thread, since on the event loop a slow import would hold up every table."""
    await asyncio.to_thread(import_module, f"{__package__}.{module}")
