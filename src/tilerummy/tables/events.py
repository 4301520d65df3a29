"""What everybody at a table sees happen, and the score. Nothing here can hold a hidden tile."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from ..rules import Discard, Draw, Lay, Match, Pass, Take
from ..rules.referee import difference
from ..rules.tiles import names
from ..store.changes import Deal, MatchChange, Resignation, Start
from ..store.entries import Seat


class Output(BaseModel):
    """Anything that the server sends. Every field is always present."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class BaseEvent(Output):
    revision: int
    """The revision that this event made. It never falls."""
    seat: int


class Dealt(BaseEvent):
    """A round begins with an empty table, and `seat` starts. Earlier events no longer apply."""

    type: Literal["dealt"] = "dealt"
    round: int


class Laid(BaseEvent):
    type: Literal["laid"] = "laid"
    tiles: list[str]
    """The tiles that came from the rack."""
    table: list[list[str]]
    """The table afterwards."""


class Drew(BaseEvent):
    type: Literal["drew"] = "drew"
    stack: int


class Took(BaseEvent):
    """The latest discard went to the seat's rack, in place of a draw."""

    type: Literal["took"] = "took"
    tile: str


class Discarded(BaseEvent):
    type: Literal["discarded"] = "discarded"
    tile: str


class Noted(BaseEvent):
    """Something that moves no tile. After `timed_out` come the draw and discard that it forced.

    `forfeited`: the seat's player has walked out, and `resigned` follows. `called_off`: they never
    turned up, so the game ends with no result.
    """

    type: Literal[
        "passed", "timed_out", "hinted", "resigned", "forfeited", "called_off", "wants_rematch"
    ]


SeatChange = Literal["freed", "reserved", "given-up", "taken", "moved", "minded", "returned"]


class SeatChanged(BaseEvent):
    """Somebody else plays the seat, or is going to. Changes in the lobby have no events.

    `freed`: the host took it from `name`. `reserved`: `name` takes it at the next deal, unless that
    is `given-up`. `taken`: `name` sat down. `moved`: to another device. `minded`: a bot plays it
    until `name` has `returned`.
    """

    type: Literal["seat"] = "seat"
    change: SeatChange
    name: str


Event = Dealt | Laid | Drew | Took | Discarded | Noted | SeatChanged


class ScoreLine(Output):
    """One finished round. `totals` (left on the rack) and `points` have an entry for each seat."""

    totals: list[int]
    points: list[int]
    winners: list[int]


class ScoreSheet(Output):
    rounds: list[ScoreLine]
    points: list[int]
    rounds_won: list[int]
    leaders: list[int]
    """The winners, once the match is finished."""


def match_event(revision: int, change: MatchChange, before: Match | None, after: Match) -> Event:
    """What of a change is public. This is where that is decided for each action."""
    if before is None or isinstance(change, Start | Deal):
        return Dealt(revision=revision, seat=after.starter, round=after.round_number)
    seat = change.seat
    if isinstance(change, Resignation):
        return Noted(type="resigned", revision=revision, seat=seat)
    match change.action:
        case Lay():
            table = after.round.table
            laid = names(difference(before.round.table, table)[0])
            return Laid(revision=revision, seat=seat, tiles=laid, table=[*map(names, table)])
        case Draw(stack):
            return Drew(revision=revision, seat=seat, stack=stack)
        case Take():
            return Took(revision=revision, seat=seat, tile=str(before.round.discards[-1]))
        case Discard(tile):
            return Discarded(revision=revision, seat=seat, tile=str(tile))
        case Pass():
            return Noted(type="passed", revision=revision, seat=seat)


def seat_events(revision: int, before: Sequence[Seat], after: Sequence[Seat]) -> Iterator[Event]:
    for seat, (old, new) in enumerate(zip(before, after, strict=True)):
        if found := _seat_change(old, new):
            yield SeatChanged(revision=revision, seat=seat, change=found[0], name=found[1])


def _seat_change(old: Seat, new: Seat) -> tuple[SeatChange, str] | None:
    if old.player != new.player:
        if new.player is None:
            return "freed", old.name
        return "taken" if old.player is None else "moved", new.name
    if new.newcomer and not old.newcomer:
        return "reserved", new.newcomer.name
    if old.newcomer and not new.newcomer:
        return "given-up", old.newcomer.name
    if old.minded != new.minded:
        return "minded" if new.minded else "returned", new.name
    return None
