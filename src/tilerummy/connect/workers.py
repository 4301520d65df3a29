"""A process for each game that a bot plays at once, since nothing else stops every kind of hang."""

import asyncio
import json
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, cast

from ..arena.games import BotFault
from ..arena.isolation.process import Child
from .sockets import Message

SLOW_IMPORT_SECONDS = 15
"""After so long, the user is told where their bot's module has got to."""


class Worker:
    """Its process is started when it is needed, and again after it has been killed."""

    def __init__(self, bot: str, warm: bool) -> None:
        self._load = {"load": bot, "warm": warm, "patience": SLOW_IMPORT_SECONDS}
        self._child: Child | None = None
        # It waits for the answers, because Windows cannot wait for a pipe in any other way.
        self._thread = ThreadPoolExecutor(1, "worker")

    async def start(self) -> None:
        """Raises `BotFault` if the bot cannot be loaded."""
        if self._child is None:
            self._child = Child(f"{__package__}.child")
            try:
                await self._ask(self._child, self._load)
            except BotFault:
                self.kill()
                raise

    async def command(self, state: Message) -> Message:
        """The bot's move. Raises `BotFault`. Cancelling this kills the process."""
        await self.start()
        answer = await self._ask(cast(Child, self._child), {"state": state})
        return cast(Message, answer["command"])

    def kill(self) -> None:
        if self._child:
            self._child.kill()
            self._thread.submit(self._child.answers.close)
            self._child = None

    async def _ask(self, child: Child, request: dict[str, Any]) -> dict[str, Any]:
        try:
            line = await asyncio.wrap_future(self._thread.submit(_exchange, child, request))
        except asyncio.CancelledError:
            self.kill()
            raise
        if not line:
            reason = f"ended its process ({child.exit_status()})"
            self.kill()
            raise BotFault(reason)
        answer: dict[str, Any] = json.loads(line)
        if "fault" in answer:
            raise BotFault(answer["fault"])
        return answer


def _exchange(child: Child, request: dict[str, Any]) -> bytes:
    child.write(f"{json.dumps(request)}\n".encode())
    return child.answers.readline()


class Workers:
    def __init__(self, bot: str, count: int, warm: bool = True) -> None:
        """With `warm`, each loads the solver's kernels before it is ready."""
        self.count = count
        self._all = [Worker(bot, warm) for _ in range(count)]
        self._idle = asyncio.LifoQueue[Worker]()
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def start(self) -> None:
        """One after the other, so that on a new install only the first compiles the kernels."""
        for worker in self._all:
            await worker.start()

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[Worker]:
        worker = await self._idle.get()
        try:
            yield worker
        finally:
            self._idle.put_nowait(worker)

    def kill(self) -> None:
        for worker in self._all:
            worker.kill()
