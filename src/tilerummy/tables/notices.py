"""What one server process tells the others that share its database."""

from typing import Annotated, Literal

from pydantic import Field

from ..store.changes import Saved

ReactionName = Literal["hello", "bravo", "laugh", "wow", "oops", "thanks"]


class Advanced(Saved):
    """The log has grown. The others read the rest from the database."""

    type: Literal["advanced"] = "advanced"
    revision: int


class Here(Saved):
    """The players who have the table open through this process, spectators included."""

    type: Literal["here"] = "here"
    players: list[str]
    looking: list[str] = []  # noqa: RUF012 - pydantic copies it
    """Those of them who have it in a visible tab."""
    asking: bool
    """The sender has just begun to watch the table, and wants to hear the same in return."""


class Drafted(Saved):
    """The active player's draft, as the others may see it."""

    type: Literal["drafted"] = "drafted"
    seat: int
    played: int
    """`TableState.played` when it was made. It is void once that has moved on."""
    rows: list[list[str | None]]


class ChatChanged(Saved):
    """The others read the news from the database, so no text has to fit into a notice."""

    type: Literal["chat"] = "chat"
    player: str | None = None
    """The only one whom it concerns, as they have read or muted. None for a new line."""


class Reacted(Saved):
    type: Literal["reacted"] = "reacted"
    player: str
    seat: int
    reaction: ReactionName


News = Here | Drafted | ChatChanged | Reacted
"""What a room tells the other processes, apart from its log."""


class Notice(Saved):
    sender: str
    table_id: str
    news: Annotated[Advanced | News, Field(discriminator="type")]
