"""A table in memory: its log, and those who have it open in this process and in others."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from .events import Event
from .log import Log, now_ms
from .notices import Drafted, Here
from .refusals import Refusal
from .state import TableState

MAX_SPECTATORS = 50
MAX_SOCKETS_OF_A_PLAYER = 10
# Processes repeat who is with them. One that has missed two turns at that is taken for dead.
ANNOUNCE_SECONDS = 3
SILENT_SECONDS = 8


@dataclass(frozen=True, eq=False)
class Scene:
    """A moment at a table. It holds every rack, so only a seat's view of it may be sent."""

    state: TableState
    present: frozenset[str]
    events: Sequence[Event]
    first: bool
    at_ms: int


class Watcher(Protocol):
    """A socket. Its methods must not wait."""

    player: str

    def show(self, scene: Scene) -> None: ...

    def show_draft(self, draft: Drafted) -> None: ...


class Room:
    def __init__(self, log: Log, tell_others: Callable[[Here | Drafted], None]) -> None:
        self.log = log
        self.watchers: list[Watcher] = []
        self.present: frozenset[str] = frozenset()
        self.stirred = asyncio.Event()
        """Set whenever the state, or who is present, has changed."""
        self.used = time.monotonic()
        self._tell_others = tell_others
        self._elsewhere: dict[str, tuple[float, list[str]]] = {}
        self._announced = 0.0
        self._draft: Drafted | None = None
        log.on_change = self._broadcast

    def scene(self, events: Sequence[Event] = (), first: bool = False) -> Scene:
        return Scene(self.log.state, self.present, events, first, now_ms())

    def enter(self, watcher: Watcher) -> None:
        self._require_space(watcher.player)
        self._set_present(watcher.player)
        self.watchers.append(watcher)
        watcher.show(self.scene(self.log.events, first=True))
        if self._draft and self._draft.played == self.log.state.played:
            watcher.show_draft(self._draft)
        self._announce(asking=len(self.watchers) == 1)

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self.used = time.monotonic()
        self._set_present()
        self._announce()

    def share_draft(self, draft: Drafted) -> None:
        self._show_draft(draft)
        self._tell_others(draft)

    def hear(self, sender: str, news: Here | Drafted) -> None:
        if isinstance(news, Drafted):
            self._show_draft(news)
            return
        self._elsewhere[sender] = time.monotonic(), news.players
        self._set_present()
        if news.asking and self.watchers:
            self._announce()

    def keep_in_touch(self) -> None:
        """Call every second or so, if other processes share the database."""
        now = time.monotonic()
        if self.watchers and now - self._announced > ANNOUNCE_SECONDS:
            self._announce()
        for sender, (heard, _) in list(self._elsewhere.items()):
            if now - heard > SILENT_SECONDS:
                del self._elsewhere[sender]
                self._set_present()

    def _require_space(self, player: str) -> None:
        """Spectators are counted apart, so that they cannot crowd a player out."""
        held_by = self.log.state.setup.held_by
        if held_by(player):
            full = sum(w.player == player for w in self.watchers) >= MAX_SOCKETS_OF_A_PLAYER
        else:
            full = sum(not held_by(w.player) for w in self.watchers) >= MAX_SPECTATORS
        if full:
            raise Refusal("too-many-sockets")

    def _set_present(self, *arriving: str) -> None:
        present = frozenset(arriving).union(
            (watcher.player for watcher in self.watchers),
            *(players for _, players in self._elsewhere.values()),
        )
        if present != self.present:
            self.present = present
            self._broadcast(None)

    def _announce(self, asking: bool = False) -> None:
        self._announced = time.monotonic()
        self._tell_others(Here(players=[*{w.player for w in self.watchers}], asking=asking))

    def _broadcast(self, event: Event | None) -> None:
        self.stirred.set()
        scene = self.scene([event] if event else [])
        for watcher in self.watchers:
            watcher.show(scene)

    def _show_draft(self, draft: Drafted) -> None:
        if draft.played == self.log.state.played:
            self._draft = draft
            for watcher in self.watchers:
                watcher.show_draft(draft)
