"""Everything that passes between a browser and the server.

A player is a secret in an HttpOnly cookie, which every page sets. A program gets it from
GET /api/tables, and should do so first: with the cookie, every request is safe to repeat.
Tiles are notation ("R5", "J"), seats and stacks count from 0, and messages come worded in the
page's language.

HTTP. Bodies are JSON. Any status from 400 up has an `HttpRefusal` as its body.

    POST   /api/tables               NewTable -> TableAddress. Deals at once unless a seat is open
    GET    /api/tables               -> MyTables, latest first
    DELETE /api/tables/{id}          Take it off my list, resigning my seats if it is running
    GET    /api/tables/{id}/export   A finished match, as a file to download
    GET    /api/tables/{id}/invite   -> Invitation. For its players only
    POST   /api/tables/{id}/carry    Carry -> Link: /t/{id}#seat=TOKEN, which moves my seats, once
    POST   /api/tables/{id}/claim    Claim -> TableAddress. Sent by the page that has the TOKEN
    GET    /api/invitations/{code}   -> TableSummary. Letter case, spaces and dashes are ignored
    POST   /api/invitations/{code}   Join -> TableAddress. Takes an open seat, unless I have one.
                                     In mid-round it is only reserved, until the next deal
    PUT    /api/wifi                 Wifi -> Wifi. From the server's own computer only

The socket is /api/tables/{id}/socket. Whoever has no seat there is a spectator.

1. The server sends a `State`, and another after every change. Each is complete but for `events`.
2. The client sends a `Command`. It gets the new `State` and then an `Ack`, or else a `Refused`.
   After reconnecting, send an unanswered command again with the same id: it applies only once.
3. While arranging tiles, the client sends `Draft`s, and gets a `Verdict` for each. A slow
   verdict or hint holds up no command, and is dropped if the socket has left its seat by then.
4. Bots move as fast as they can. The client shows their events at its own pace.

Before closing a socket for good (close code 4404: the table is gone or damaged) or for now (4429:
too many sockets; 4503: no database, or a fault), the server sends a `Refused`. Reconnect after
any close but 4404.
A socket may send 30 messages a second, in bursts of 120, of up to 8 kB each.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from ..rules import Rules
from ..rules.round import Phase
from ..store.entries import Status
from ..tables.commands import (
    MAX_SEATS,
    Command,
    CommandId,
    Counter,
    Input,
    Level,
    Name,
    Occupant,
    Rows,
    SeatNumber,
    Settings,
)
from ..tables.events import Event, Output, ScoreSheet


class Draft(Input):
    """The table as I have arranged it so far, rows that are no melds included.

    Out of turn it is a private plan, judged as if it were my turn. On my turn the others get it
    as a `SeenDraft`. After undo or reset, send the table as it then is.
    """

    type: Literal["draft"]
    serial: Counter
    """Any number. The verdict repeats it."""
    table: Rows
    from_rack: list[tuple[int, int]] = Field(default=[], max_length=160)
    """[row, place] of each tile from my rack, so that of two equal tiles mine is the hidden one."""


class Look(Input):
    """Pass-and-play: show this one of my seats, or no rack (null). A `State` answers.

    A device with one seat always looks at it. A device with several starts with null, and
    goes back to it when a turn runs out of time.
    Moves, drafts, hints and resigning are for the seat that the socket looks at. With null, a move
    is for the seat whose turn it is.
    """

    type: Literal["look"]
    seat: SeatNumber | None


class Ping(Input):
    """Asks for a `Pong`. A phone that wakes can so learn whether its socket is still alive."""

    type: Literal["ping"]


class BaseSeat(Output):
    kind: Literal["person", "bot", "open"]
    name: str
    """Empty for bots, open seats and people who gave none: the client words those."""
    level: Level | None
    """A bot's level."""
    newcomer: str | None
    """The name, perhaps empty, of whoever takes this open seat at the next deal."""


class SeatInfo(BaseSeat):
    host: bool
    present: bool
    """Whether the person has the table open. True for bots."""
    minded: bool
    """A bot plays until the person returns or, at an open seat, until somebody sits down."""
    resigned: bool


class RoundInfo(Output):
    """What everybody sees of the round in play, or of the last one."""

    number: int
    """From 1."""
    table: list[list[str]]
    discards: list[str]
    """Oldest first."""
    stack_sizes: list[int]
    rack_sizes: list[int]
    opened: list[bool]
    turn: int
    phase: Phase
    """In `play`: lay, or else draw (pass if the pool is empty). `draw` and `discard` are due."""
    racks: list[list[str]] | None
    """Every rack, once the round is over."""


class You(Output):
    """The seats of this device, and the rack that it looks at."""

    seats: list[int]
    """The seats that this device holds. Empty for a spectator."""
    seat: int | None
    """The one that this socket looks at."""
    host: bool
    rack: list[str]
    """Sorted when dealt. A drawn tile goes last."""
    drawn: str | None
    """The tile just drawn, while its discard is due."""


class State(Output):
    type: Literal["state"] = "state"
    id: str
    revision: int
    """Never falls. It stays the same if only presence or the seat looked at has changed."""
    status: Status
    """`playing` lasts through the pauses between rounds, in which `round.phase` is `over`."""
    settings: Settings
    rules: Rules
    hints: bool
    """Whether hints are allowed."""
    seats: list[SeatInfo]
    spectators: int
    round: RoundInfo | None
    """Null in the lobby, as is `sheet`."""
    sheet: ScoreSheet | None
    time_left_ms: int | None
    """Of this turn, when the message was sent. Null if no timer runs."""
    rematch: str | None
    """The id of the table at which the rematch has been dealt."""
    you: You
    reserved: int | None
    """The seat that I take at the next deal, if I am waiting for one."""
    freed: bool
    """The host has freed my seat in this round."""
    first: bool
    """The first state on this socket. Its events are the round so far, to list and not animate."""
    events: list[Event]
    """Unless `first`: the one event that led here, or none, or one for each seat that changed."""


class ProblemInfo(Output):
    code: str
    message: str
    places: list[int]
    """The rows of the draft to outline."""
    tiles: list[str]
    points: int
    """For `opening-too-low`, how far the opening got."""


class Verdict(Output):
    """No problems means that the draft is a legal play."""

    type: Literal["verdict"] = "verdict"
    serial: int
    revision: int
    problems: list[ProblemInfo]


class SeenDraft(Output):
    """The active player's draft, with null for each rack tile. It ends with their next move."""

    type: Literal["draft"] = "draft"
    seat: int
    table: list[list[str | None]]


class Ack(Output):
    """The command is saved."""

    type: Literal["ack"] = "ack"
    id: str
    revision: int


class Refused(Output):
    """Nothing changed. Show the message."""

    type: Literal["refused"] = "refused"
    id: str | None
    """The command's, if the message was a command with a readable id."""
    code: str
    """`illegal` (with problems), `stale`, `not-saved` (try again), `too-fast`, `malformed`, ..."""
    message: str
    problems: list[ProblemInfo]


class HintAnswer(Output):
    type: Literal["hint"] = "hint"
    id: str
    hint: dict[str, Any]
    """As `web.coach_hints.hint_answer` makes it."""


class Pong(Output):
    type: Literal["pong"] = "pong"


ClientMessage = Command | Draft | Look | Ping
ServerMessage = State | Verdict | SeenDraft | Ack | Refused | HintAnswer | Pong


class NewTable(Input):
    """`{}` is me against one bot under the Greek rules. Several `me` seats are pass-and-play."""

    id: CommandId | None = None
    """Random. Sending the same request again then gives the same table, and makes no other."""
    settings: Settings = Settings()
    seats: list[Occupant] = Field(
        default=[Occupant(kind="me"), Occupant(kind="bot")], min_length=2, max_length=MAX_SEATS
    )


class Join(Input):
    name: Name = ""


class Carry(Input):
    id: CommandId | None = None
    """Random. Sending it again then gives the same link. A new link voids the one before."""


class Claim(Input):
    token: Annotated[str, StringConstraints(max_length=64)]


class Wifi(Input):
    """Whether people on the home network can reach this server."""

    on: bool


class TableAddress(Output):
    """The table is at /t/{id}."""

    id: str


class SeatSummary(BaseSeat):
    mine: bool


class TableSummary(Output):
    id: str
    status: Status
    settings: Settings
    rules: Rules
    seats: list[SeatSummary]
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


class MyTables(Output):
    tables: list[TableSummary]
    damaged: list[str]
    """The ids of my tables of which nothing can be read. They can only be removed."""


class Link(Output):
    """An address for another device. Both fields are null if no other device can reach us."""

    url: str | None
    qr: str | None
    """A `data:` address for an `img`."""
    wifi: Literal["on", "off", "unavailable"]
    """The "invite people on this Wi-Fi" switch. Unless `unavailable`, this browser may set it."""


class Invitation(Link):
    """`url` leads to /join/{code}."""

    code: str


class HttpRefusal(Output):
    code: str
    error: str
    """The message to show."""


HttpBody = (
    NewTable
    | Join
    | Carry
    | Claim
    | Wifi
    | TableAddress
    | TableSummary
    | MyTables
    | Link
    | Invitation
    | HttpRefusal
)
