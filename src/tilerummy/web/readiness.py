"""Whether this process could save a move right now."""

import asyncio
import logging
import time
from typing import Literal

from ..store.database import StoreError, is_usable
from ..store.store import Store

logger = logging.getLogger(__name__)

# Longer than a busy disk takes, and shorter than a proxy or a container waits for its check.
ANSWER_SECONDS = 2
# However many ask, the database is asked no more often than this.
FRESH_SECONDS = 1

Status = Literal["ready", "stopping", "database-slow", "database-away", "database-changed"]


class Readiness:
    def __init__(self, store: Store) -> None:
        self.stopping = False
        self._store = store
        self._probe: asyncio.Task[Status] | None = None
        self._asked_at = 0.0

    async def status(self) -> Status:
        """All who ask share one probe, so a database that hangs has no queue build up behind it."""
        if self.stopping:
            return "stopping"
        now = time.monotonic()
        if self._probe is None or (self._probe.done() and now - self._asked_at >= FRESH_SECONDS):
            self._probe, self._asked_at = asyncio.create_task(self._ask()), now
        probe = self._probe
        if not probe.done():
            await asyncio.wait([probe], timeout=max(0, self._asked_at + ANSWER_SECONDS - now))
        if self.stopping:
            return "stopping"
        return probe.result() if probe.done() else "database-slow"

    async def _ask(self) -> Status:
        try:
            # As a writer, because a database may still be read when no move can be saved.
            return "ready" if await self._store.transact(is_usable) else "database-changed"
        except StoreError as error:
            logger.warning("Not ready: %s", error)
            return "database-away"
