"""Who has a table open, through this process or through another that shares its database."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from .notices import Here
from .refusals import Refusal

# A process repeats who is with it this often, give or take a second.
ANNOUNCE_SECONDS = 2
# Having listened for this long, we have heard every process that has somebody at the table.
ROLL_CALL_SECONDS = ANNOUNCE_SECONDS + 1.5
# A process that has been silent for this long is taken for dead.
SILENT_SECONDS = 8
# Less than a browser waits before it takes its socket for dead.
PATIENCE_SECONDS = 5


class Presence:
    def __init__(self, tell_others: Callable[[Here], None] | None) -> None:
        """`tell_others` is None if this is the only process."""
        self.players: frozenset[str] = frozenset()
        """Everybody who is known to be present, spectators included."""
        self.on_change: Callable[[], None] = lambda: None
        self._tell_others = tell_others
        self._here: list[str] = []
        self._elsewhere: dict[str, tuple[float, list[str]]] = {}
        self._announced = 0.0
        self._listening: tuple[float, float] | None = None
        """The first and the latest time, with no break between, that we heard our own notice."""

    def set_here(self, players: Iterable[str]) -> None:
        """Say who has the table open through this process."""
        was_empty, self._here = not self._here, [*set(players)]
        self._update()
        self._announce(asking=was_empty)

    def hear(self, sender: str, here: Here) -> None:
        self._elsewhere[sender] = time.monotonic(), here.players
        self._update()
        if here.asking and self._here:
            self._announce()

    def hear_own(self) -> None:
        """Our own notice has come back, which shows that the others' reach us too."""
        now = time.monotonic()
        since, latest = self._listening or (now, now)
        self._listening = since if now - latest < SILENT_SECONDS else now, now

    def missed_notices(self) -> None:
        self._listening = None
        if self._here:
            self._announce(asking=True)

    def keep_in_touch(self) -> None:
        """Call this every second."""
        now = time.monotonic()
        if self._here and now - self._announced >= ANNOUNCE_SECONDS:
            self._announce()
        for sender, (heard, _) in list(self._elsewhere.items()):
            if now - heard > SILENT_SECONDS:
                del self._elsewhere[sender]
                self._update()

    async def settle(self, player: str) -> None:
        """Wait until `players` can be trusted to say whether this player is present.

        A process that has only just begun to listen has not yet heard of those who are elsewhere.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while player not in self.players and not self._has_heard_everybody():
                    await asyncio.sleep(0.02)
                return
        raise Refusal("presence-unknown")

    def _has_heard_everybody(self) -> bool:
        if self._tell_others is None:
            return True
        now = time.monotonic()
        since, latest = self._listening or (now, now)
        return now - since >= ROLL_CALL_SECONDS and now - latest < ROLL_CALL_SECONDS

    def _update(self) -> None:
        players = frozenset(self._here).union(*(there for _, there in self._elsewhere.values()))
        if players != self.players:
            self.players = players
            self.on_change()

    def _announce(self, asking: bool = False) -> None:
        if self._tell_others:
            self._announced = time.monotonic()
            self._tell_others(Here(players=self._here, asking=asking))
