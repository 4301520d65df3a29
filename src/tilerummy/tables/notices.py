"""What one server process tells the others that share its database."""

from typing import Annotated, Literal

from pydantic import Field

from ..store.changes import Saved


class Advanced(Saved):
    """The log has grown. The others read the rest from the database."""

    type: Literal["advanced"] = "advanced"
    revision: int


class Here(Saved):
    """The players who have the table open through this process, spectators included."""

    type: Literal["here"] = "here"
    players: list[str]
    asking: bool
    """The sender has just begun to watch the table, and wants to hear the same in return."""


class Drafted(Saved):
    """The active player's draft, as the others may see it."""

    type: Literal["drafted"] = "drafted"
    seat: int
    played: int
    """`TableState.played` when it was made. It is void once that has moved on."""
    rows: list[list[str | None]]


class Notice(Saved):
    sender: str
    table_id: str
    news: Annotated[Advanced | Here | Drafted, Field(discriminator="type")]
