"""What one server process tells the others about outside bots."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from ..store.changes import Saved
from ..store.entries import SavedSettings, Seat

CHANNEL = "tilerummy_bots"


class Challenged(Saved):
    """For whichever process holds the bot's connection."""

    type: Literal["challenged"] = "challenged"
    bot: str
    table_id: str
    """Of the game to come. It also names the challenge."""
    challenger: Seat
    settings: SavedSettings


class Answered(Saved):
    type: Literal["answered"] = "answered"
    table_id: str
    refusal: str | None
    """Its code. None means that the table has been dealt."""


class Arrived(Saved):
    """A bot has connected, so any older connection of it is to close."""

    type: Literal["arrived"] = "arrived"
    bot: str


Notice = Challenged | Answered | Arrived
NOTICE: TypeAdapter[Notice] = TypeAdapter(Annotated[Notice, Field(discriminator="type")])
