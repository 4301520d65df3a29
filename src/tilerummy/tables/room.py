"""A table in memory: its log, and the sockets that have it open in this process."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from .events import Event
from .log import Log, now_ms
from .notices import Drafted, Here
from .presence import Presence
from .refusals import Refusal
from .state import TableState

MAX_SPECTATORS = 50
MAX_SOCKETS_OF_A_PLAYER = 10


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A moment at a table. It holds every rack, so only a seat's view of it may be sent."""

    state: TableState
    present: frozenset[str]
    events: Sequence[Event]
    first: bool
    at_ms: int


class Watcher(Protocol):
    """A socket. Its methods must not wait."""

    player: str

    def show(self, snapshot: Snapshot) -> None: ...

    def show_draft(self, draft: Drafted) -> None: ...

    def turn_away(self, why: Refusal) -> None: ...


class Room:
    def __init__(self, log: Log, tell_others: Callable[[Here | Drafted], None] | None) -> None:
        """`tell_others` sends a notice to the other processes, and is None if there are none."""
        self.log = log
        self.watchers: list[Watcher] = []
        self.presence = Presence(tell_others)
        self.changed = asyncio.Event()
        """Set whenever the state, or who is present, has changed."""
        self.used = time.monotonic()
        self._tell_others = tell_others
        self._draft: Drafted | None = None
        log.on_change = self.presence.on_change = self._broadcast

    def snapshot(self, events: Sequence[Event] = (), first: bool = False) -> Snapshot:
        return Snapshot(self.log.state, self.presence.players, events, first, now_ms())

    def enter(self, watcher: Watcher) -> None:
        self._require_space(watcher.player)
        self.presence.set_here(each.player for each in [*self.watchers, watcher])
        self.watchers.append(watcher)
        watcher.show(self.snapshot(self.log.events, first=True))
        if self._draft and self._draft.played == self.log.state.played:
            watcher.show_draft(self._draft)

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self.used = time.monotonic()
        self.presence.set_here(each.player for each in self.watchers)

    def share_draft(self, draft: Drafted) -> None:
        self.show_draft(draft)
        if self._tell_others:
            self._tell_others(draft)

    def show_draft(self, draft: Drafted) -> None:
        if draft.played == self.log.state.played:
            self._draft = draft
            for watcher in self.watchers:
                watcher.show_draft(draft)

    def _require_space(self, player: str) -> None:
        """Spectators are counted apart, so that they cannot crowd a player out."""
        members = self.log.state.setup.members
        if player in members:
            full = sum(w.player == player for w in self.watchers) >= MAX_SOCKETS_OF_A_PLAYER
        else:
            full = sum(w.player not in members for w in self.watchers) >= MAX_SPECTATORS
        if full:
            raise Refusal("too-many-sockets")

    def _broadcast(self, events: Sequence[Event] = ()) -> None:
        self.changed.set()
        snapshot = self.snapshot(events)
        for watcher in self.watchers:
            watcher.show(snapshot)
