"""The bodies of the routes for the club's list of open tables and games to watch.

GET    /api/club/tables              -> ClubTables, with every row
POST   /api/club/tables/{id}/join    Join -> TableAddress. Only while the table is open

The socket /api/club/socket takes no messages. It sends a `ClubTables` at once, another within a
second or so of any change, and one at least every 20 seconds. It closes as a table's socket does.
"""

from typing import Literal

from ...rules import Rules
from ...tables.commands import Settings
from ...tables.events import Output
from .tables import BaseSeat


class ClubSeat(BaseSeat):
    rating: int | None
    """Under the table's preset. Null for an open seat, and for a player who has none yet."""
    provisional: bool
    """Whether that rating rests on too few games to be trusted."""


class ClubTable(Output):
    id: str
    settings: Settings
    rules: Rules
    seats: list[ClubSeat]
    round: int
    """From 1, or 0 for an open table."""


class ClubTables(Output):
    type: Literal["tables"] = "tables"
    open: list[str]
    """The ids of the open tables: the live ones first, and those that have waited longest."""
    games: list[str]
    """The ids of the games to watch."""
    mine: list[str]
    """Those of either kind at which I sit."""
    rows: list[ClubTable]
    """On the socket, only those that are new or have changed since its last message."""
