"""The bodies of the routes for tables and invitations.

    GET    /api/next-table           -> NextTable. ?after={id} leaves that table out

GET /api/tables gives 200 tables, or ?most=N. For older ones, send its `older` as ?before=.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints

from ...bots import Level
from ...rules import Rules
from ...rules.options import MAX_SEATS, MIN_SEATS
from ...store.entries import Seat, Status, Summary
from ...store.lists import SortKey
from ...tables.commands import CommandId, Input, Name, Occupant, SeatNumber, Settings
from ...tables.events import Output

WifiStatus = Literal["on", "off", "unavailable"]
Cursor = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,15}-[0-9a-f]{1,32}$")]
"""Where a page begins, in a list that goes by time."""


def read_cursor(cursor: Cursor | None) -> SortKey | None:
    if cursor is None:
        return None
    at_ms, table_id = cursor.split("-")
    return SortKey(int(at_ms), table_id)


def write_cursor(key: SortKey | None) -> Cursor | None:
    return f"{key.at_ms}-{key.table_id}" if key else None


class NewTable(Input):
    """`{}` is me against one bot under the Greek rules. Several `me` seats are pass-and-play."""

    id: CommandId | None = None
    """Random. Sending the same request again then gives the same table, and makes no other."""
    settings: Settings = Settings()
    seats: list[Occupant] = Field(
        default=[Occupant(kind="me"), Occupant(kind="bot")],
        min_length=MIN_SEATS,
        max_length=MAX_SEATS,
    )


class Join(Input):
    name: Name = ""


class Carry(Input):
    id: CommandId | None = None
    """Random. Sending it again then gives the same link. A new link voids the one before."""
    seat: SeatNumber | None = None
    """On a shared device, the one seat to move. Null moves them all."""


class Claim(Input):
    token: Annotated[str, StringConstraints(max_length=64)]


class Wifi(Input):
    """Whether people on the home network can reach this server."""

    on: bool


class TableAddress(Output):
    """The table is at /t/{id}."""

    id: str


class BaseSeat(Output):
    kind: Literal["person", "bot", "open"]
    name: str
    """Empty for bots, open seats and people who gave none: the client words those."""
    picture: str
    """The name of a file in /static/pictures, or empty."""
    level: Level | None
    """A bot's level."""
    outside: bool
    """An outside bot: somebody's program. It is seated as a `person` is."""
    newcomer: str | None
    """The name, perhaps empty, of whoever takes this open seat at the next deal."""


def seat_fields(seat: Seat) -> dict[str, Any]:
    """Those of `BaseSeat`."""
    newcomer = seat.newcomer.name if seat.newcomer else None
    return {
        "kind": seat.kind,
        "name": seat.name,
        "picture": seat.picture,
        "level": seat.level,
        "outside": seat.outside,
        "newcomer": newcomer,
    }


class SeatSummary(BaseSeat):
    mine: bool


class TableSummary(Output):
    id: str
    status: Status
    settings: Settings
    rules: Rules
    seats: list[SeatSummary]
    host: int | None
    """The host's first seat."""
    reserved: int | None
    """The seat that I take at the next deal, if I am waiting for one."""
    round: int
    """From 1, or 0 in the lobby."""
    rounds_finished: int
    turn: int | None
    """Null unless a round is running."""
    winners: list[int]
    """Empty unless the match is finished."""
    updated_ms: int
    """Unix time."""

    @classmethod
    def of(cls, summary: Summary, player: str, **more: Any) -> Self:
        setup = summary.setup
        return cls(
            **summary.model_dump(exclude={"setup"}),
            settings=Settings.of(setup.settings),
            rules=setup.rules,
            host=next(iter(setup.held_by(setup.host)), None),
            reserved=setup.reserved_by(player),
            seats=[SeatSummary(**seat_fields(s), mine=s.player == player) for s in setup.seats],
            **more,
        )


class ListedTable(TableSummary):
    waiting: bool
    """Whether it waits for me."""
    deadline_ms: int | None
    """When the turn runs out, in Unix time."""


class MyTables(Output):
    tables: list[ListedTable]
    damaged: list[str]
    """The ids of my tables of which nothing can be read. They can only be removed."""
    older: str | None
    """Null if these are the last."""


class NextTable(Output):
    """The tables that wait for me, but for live ones with nobody at another device."""

    id: str | None
    """The one with the soonest deadline."""
    count: int


class Link(Output):
    """An address for another device. Both fields are null if no other device can reach us."""

    url: str | None
    qr: str | None
    """A `data:` address for an `img`."""
    wifi: WifiStatus
    """The "invite people on this Wi-Fi" switch. Unless `unavailable`, this browser may set it."""


class Invitation(Link):
    """`url` leads to /join/{code}."""

    code: str


class HttpRefusal(Output):
    code: str
    error: str
    """The message to show."""
