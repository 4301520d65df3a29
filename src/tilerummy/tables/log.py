"""One table's log in the database, and the state that it adds up to."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from ..store.store import Store
from ..store.writes import Write
from .entries import Change, Entry, Setup
from .events import Event
from .notices import Advanced, Notice
from .refusals import Refusal
from .state import Outcome, TableState, outcomes

# The longest match needs far fewer. Past this only play is saved, so no script can bloat a table.
MAX_ENTRIES = 20_000
_EXTRAS = ("setup", "hinted")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def replayed(table_id: str, bodies: Sequence[str]) -> list[Outcome]:
    """A whole log, as the database holds it."""
    entries = [Entry.model_validate_json(body) for body in bodies]
    assert isinstance(entries[0].change, Setup)
    return outcomes(TableState(table_id, entries[0].change), entries)


def prepare(
    before: TableState, changes: Sequence[Change], at_ms: int, command: str | None = None
) -> tuple[list[Outcome], Write]:
    """What these changes lead to, and the write that saves them."""
    results = outcomes(before, (Entry(change=c, at_ms=at_ms, command=command) for c in changes))
    after = results[-1].state
    return results, Write(
        table_id=after.id,
        code=after.setup.code,
        after=before.revision,
        entries=[result.entry.model_dump_json() for result in results],
        updated_ms=at_ms,
        due_ms=after.due_ms,
        summary=after.summary.model_dump_json(),
        members=None if before.revision and after.setup is before.setup else after.setup.members,
    )


class Log:
    """The one path by which a table changes: decide, apply, commit, and only then tell."""

    def __init__(self, store: Store, sender: str, past: Sequence[Outcome]) -> None:
        self.state = past[-1].state
        self.events: list[Event] = []
        """Those of the current round."""
        self.ours = False
        """Whether this process made the latest change."""
        self.on_change: Callable[[Event | None], None] = lambda event: None
        self._store, self._sender = store, sender
        self._answers: dict[str, int] = {}
        self._lock = asyncio.Lock()
        self._accept(past, ours=False)

    async def change(
        self, decide: Callable[[TableState], Sequence[Change]], command: str | None = None
    ) -> int:
        """Commit what `decide` makes of the latest state, and return the new revision.

        A `command` that has been committed before gets the revision that it got then.
        """
        # A caller that goes away must not leave a commit in the database but not in memory.
        return await asyncio.shield(self._change(decide, command))

    async def catch_up(self, revision: int | None = None) -> None:
        """Read what other processes have added, unless this revision is already here."""
        async with self._lock:
            if revision is None or revision > self.state.revision:
                await self._read_on()

    async def _change(
        self, decide: Callable[[TableState], Sequence[Change]], command: str | None
    ) -> int:
        async with self._lock:
            while command not in self._answers:
                changes = decide(self.state)
                if not changes:
                    return self.state.revision
                if command and self.state.revision >= MAX_ENTRIES and changes[-1].type in _EXTRAS:
                    raise Refusal("too-many-changes")
                work = partial(prepare, self.state, changes, now_ms(), command)
                # A contrived play can keep the referee busy; nothing else takes any time.
                judged = any(change.type == "lay" for change in changes)
                results, write = await asyncio.to_thread(work) if judged else work()
                if await self._store.write(write, self._notice(results[-1].state)):
                    self._accept(results, ours=True)
                    return self.state.revision
                if not await self._read_on():
                    # The log ends before our revision: the database was restored under us.
                    raise Refusal("not-saved")
            return self._answers[command]

    def _notice(self, state: TableState) -> str:
        if not self._store.shared:
            return ""
        news = Advanced(revision=state.revision)
        return Notice(sender=self._sender, table_id=state.id, news=news).model_dump_json()

    async def _read_on(self) -> bool:
        bodies = await self._store.entries(self.state.id, self.state.revision)
        if bodies is None:
            raise Refusal("no-table")
        self._accept(outcomes(self.state, map(Entry.model_validate_json, bodies)), ours=False)
        return bool(bodies)

    def _accept(self, results: Sequence[Outcome], ours: bool) -> None:
        for entry, state, event in results:
            self.state, self.ours = state, ours
            if entry.command:
                self._answers[entry.command] = state.revision
            if event and event.type == "dealt":
                self.events = []
            if event:
                self.events.append(event)
            self.on_change(event)
