"""The entries of a table's log. Every later release must still read what these have saved."""

from typing import Annotated, Literal

from pydantic import Field

from ..rules import Rules
from ..store.record import Saved, Step
from .commands import Level, Settings

Status = Literal["lobby", "playing", "finished"]


class Seat(Saved):
    kind: Literal["person", "bot", "open"]
    name: str = ""
    level: Level | None = None
    player: str | None = None
    """The hash of a person's secret."""
    carry: str | None = None
    """The hash of the token that moves this seat to another device."""
    minded: bool = False
    left: bool = False
    """The person has taken the table off their list."""


class Setup(Saved):
    """The settings and the seats, whole, whenever any of them changes."""

    type: Literal["setup"] = "setup"
    code: str
    settings: Settings
    rules: Rules
    host: str
    seats: tuple[Seat, ...]

    def held_by(self, player: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == player]

    @property
    def members(self) -> set[str]:
        return {seat.player for seat in self.seats if seat.player and not seat.left}

    @property
    def hints(self) -> bool:
        if self.settings.hints is None:
            return sum(seat.kind != "bot" for seat in self.seats) == 1
        return self.settings.hints


class Note(Saved):
    type: Literal["timed_out", "hinted"]
    seat: int


class Wake(Saved):
    """Somebody is at a table whose timer had come to rest, so the turn starts afresh."""

    type: Literal["wake"] = "wake"


class Rematch(Saved):
    type: Literal["rematch"] = "rematch"
    table_id: str


Change = Setup | Step | Note | Wake | Rematch


class Entry(Saved):
    change: Annotated[Change, Field(discriminator="type")]
    at_ms: int
    command: str | None = None
    """Who asked for it, and their id for the command. None for what the server did itself."""


class Summary(Saved):
    """Enough to list a table without reading its log."""

    id: str
    setup: Setup
    status: Status
    round: int
    rounds_finished: int
    turn: int | None
    winners: list[int]
    updated_ms: int
