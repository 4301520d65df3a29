"""A *lane* is a thread pool for one kind of slow work, so that no kind queues behind another.

The pools are small, because every busy thread competes with the event loop for the GIL.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def run_for(
        self, asker: str, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Each asker has one place in the queue, so one who asks much waits for their own work."""
        async with self._locks.setdefault(asker, asyncio.Lock()):
            return await self.run(work, *arguments)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Lanes:
    def __init__(self) -> None:
        self.plays = Lane("play", 2)
        """The referee, for a play that is to be saved."""
        self.bots = Lane("bot", 4)
        """Enough that one long thought holds up no other table's."""
        self.logs = Lane("log", 2)
        """Reading the log of a table that is to be played at."""
        self.history = Lane("history", 1)
        """Reading a log to look back on it, as an export or a review does."""
        self.verdicts = Lane("verdict", 1)
        """The referee, for drafts and for the solver page."""
        self.hints = Lane("hint", 1)
        self.solves = Lane("solve", 2)
        self.coach = Lane("coach", 1)
        """Reviews, and the puzzles that come of them."""
        self.accuracy = Lane("accuracy", 1)
        """Judging finished rounds for their players' profiles."""
        self.puzzles = Lane("puzzle", 1)

    def close(self) -> None:
        for lane in vars(self).values():
            lane.close()
