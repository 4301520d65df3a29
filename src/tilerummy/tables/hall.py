"""All the tables of one process: making them, finding them, and letting idle ones go."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import AsyncIterator, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from ..store.database import StoreError
from ..store.store import Store
from . import seating
from .commands import Command, RematchCommand, Settings
from .decisions import decide, rematch_id
from .driver import TAKE_OVER_MS, drive
from .entries import Seat, Summary
from .log import Log, now_ms, prepare, replayed
from .notices import Advanced, Drafted, Here, Notice
from .refusals import Refusal
from .room import Room
from .state import Outcome, TableState

logger = logging.getLogger(__name__)

# No two characters look alike, and with no vowels a code spells no word.
CODE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 6
IDLE_SECONDS = 60
MAX_LISTED = 200
_TABLE_ID = re.compile(r"[0-9a-f]{20}")
# A Greek keyboard gives letters that look the same.
_FROM_GREEK = str.maketrans("ΒΗΚΜΝΡΤΧΥΖ", "BHKMNPTXYZ")


def new_id() -> str:
    """Unguessable, because whoever knows it may watch."""
    return secrets.token_hex(10)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}
        self._sender = secrets.token_hex(4)
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._drivers: dict[str, asyncio.Task[object]] = {}
        self._tasks: set[asyncio.Task[object]] = set()
        # For bots and hints. Enough that one long thought holds up no other table's.
        self.thinkers = ThreadPoolExecutor(4, "bot")
        # Few, so that a rush to load or review tables leaves the interpreter to those in play.
        self._replayers = ThreadPoolExecutor(2, "replay")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._spawn(self._keep_house())
        self._spawn(self._resume_overdue())
        if self.store.shared:
            self._spawn(self.store.listen(self._hear))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            for threads in (self.thinkers, self._replayers):
                threads.shutdown(wait=False, cancel_futures=True)
            await self.store.close()

    async def create(
        self, settings: Settings, host: str, seats: Sequence[Seat], table_id: str | None = None
    ) -> str:
        """Make a table and return its id. If a given id exists already, that table stands."""
        table_id = table_id or new_id()
        while True:
            setup = seating.arranged(new_code(), settings, host, seats)
            past, write = prepare(TableState(table_id, setup), seating.opening(setup), now_ms())
            if await self.store.write(write):
                self._open(past).log.ours = True
                return table_id
            if await self.store.entries(table_id) is not None:
                return table_id

    async def room(self, table_id: str) -> Room:
        """A table, as up to date as the database."""
        if room := self.rooms.get(table_id):
            room.used = time.monotonic()
            await room.log.catch_up()
            return room
        if table_id not in self._loading:
            self._loading[table_id] = asyncio.create_task(self._load(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def history(self, table_id: str) -> list[Outcome]:
        """Every entry of a table with what it led to, secrets and all."""
        bodies = await self.store.entries(table_id) if _TABLE_ID.fullmatch(table_id) else None
        if not bodies:
            raise Refusal("no-table")
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._replayers, replayed, table_id, bodies)

    async def invited_to(self, typed: str) -> Room:
        code = re.sub(r"[\s-]", "", typed).upper().translate(_FROM_GREEK)
        table_id = await self.store.invited_to(code) if set(code) <= set(CODE_ALPHABET) else None
        if table_id is None:
            raise Refusal("no-invitation")
        return await self.room(table_id)

    async def tables_of(self, player: str) -> list[Summary]:
        summaries = await self.store.summaries(player, MAX_LISTED)
        return [Summary.model_validate_json(summary) for summary in summaries]

    async def command(self, room: Room, command: Command, player: str, seat: int | None) -> int:
        """Carry out a command once, and return the revision that it made."""
        if command.revision > room.log.state.revision:
            await room.log.catch_up(command.revision)
        state = room.log.state
        # The new table must exist before the old one points to it.
        if isinstance(command, RematchCommand) and decide(state, command, player, seat, ()):
            seats = seating.rematch_seats(state.setup)
            await self.create(state.setup.settings, state.setup.host, seats, rematch_id(state.id))
        return await room.log.change(
            lambda latest: decide(latest, command, player, seat, room.present),
            f"{player[:8]}/{command.id}",
        )

    async def _load(self, table_id: str) -> Room:
        try:
            room = self._open(await self.history(table_id))
            if self.store.shared:  # Notices that came while it was read found no room.
                await room.log.catch_up()
            return room
        finally:
            del self._loading[table_id]

    def _open(self, past: Sequence[Outcome]) -> Room:
        table_id = past[-1].state.id

        def tell_others(news: Here | Drafted) -> None:
            if self.store.shared:
                notice = Notice(sender=self._sender, table_id=table_id, news=news)
                self.store.notify(notice.model_dump_json())

        if table_id not in self.rooms:
            room = self.rooms[table_id] = Room(Log(self.store, self._sender, past), tell_others)
            self._drivers[table_id] = self._spawn(drive(room, self.thinkers))
        return self.rooms[table_id]

    def _hear(self, text: str | None) -> None:
        if text is None:
            for each in self.rooms.values():
                self._spawn(self._insist(each, None))
            return
        notice = Notice.model_validate_json(text)
        room = self.rooms.get(notice.table_id)
        if room is None:
            return
        if not isinstance(notice.news, Advanced):
            if notice.sender != self._sender:
                room.hear(notice.sender, notice.news)
        # Our own count too: a commit can succeed although its connection breaks before it says so.
        elif notice.news.revision > room.log.state.revision:
            self._spawn(self._insist(room, notice.news.revision))

    async def _insist(self, room: Room, revision: int | None) -> None:
        """Catch up, however long the database is away: no second notice may come."""
        while True:
            try:
                return await room.log.catch_up(revision)
            except StoreError:
                await asyncio.sleep(1)

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(1)
            for table_id, room in list(self.rooms.items()):
                if not room.watchers and time.monotonic() - room.used > IDLE_SECONDS:
                    del self.rooms[table_id]
                    self._drivers.pop(table_id).cancel()
                elif self.store.shared:
                    room.keep_in_touch()

    async def _resume_overdue(self) -> None:
        """Load the tables whose bot or timer nobody is seeing to, as after a restart."""
        while True:
            try:
                for table_id in await self.store.overdue(now_ms() - TAKE_OVER_MS, 200):
                    if table_id not in self.rooms and table_id not in self._loading:
                        self._spawn(self.room(table_id))
            except StoreError as error:
                logger.warning("Cannot read the database: %s", error)
            await asyncio.sleep(1)

    def _spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | StoreError):
            logger.error("Work in the background failed.", exc_info=error)
