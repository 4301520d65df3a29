"""What a player can ask of a table. These models are also the messages that a browser sends."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MAX_NAME = 24
MAX_ROUNDS = 20
MAX_SEATS = 6

TileName = Annotated[str, StringConstraints(pattern=r"^(J|[RYKB]([1-9]|1[0-3]))$")]
Row = Annotated[list[TileName], Field(min_length=1, max_length=160)]
Rows = Annotated[list[Row], Field(max_length=160)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
Counter = Annotated[int, Field(ge=0, lt=2**53)]
CommandId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Word = Annotated[str, StringConstraints(max_length=32)]
# Control characters could forge log lines, and direction overrides could reorder a page's text.
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True,
        max_length=MAX_NAME,
        pattern=r"^[^\p{Cc}\u2028-\u202e\u2066-\u2069]*$",
    ),
]
Level = Literal["easy", "normal", "hard", "expert"]


class Input(BaseModel):
    """Anything that a client sends is decoded strictly."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


class Settings(Input):
    """What the host chooses for a table."""

    preset: Literal["greek", "classic"] = "greek"
    options: Annotated[dict[Word, bool | int | Word], Field(max_length=16)] = {}
    """House rules, by the field names of `Rules`."""
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 1
    starter: SeatNumber | None = None
    """The seat that starts the first round. Null leaves it to chance."""
    turn_seconds: Annotated[int, Field(ge=5, le=3600)] | None = None
    """The turn timer. Null is off."""
    hints: bool | None = None
    """Null allows hints only if one person plays against bots."""


class Occupant(Input):
    """Who is to sit in a seat: a person at the asker's device, an invited one, or a bot."""

    kind: Literal["me", "open", "bot"]
    name: Name = ""
    """For `me`. May be empty."""
    level: Level = "normal"
    """For `bot`."""


class BaseCommand(Input):
    id: CommandId
    """Random, and new for each command. Sending it again repeats the answer, not the effect."""
    revision: Counter
    """Of the latest `State`. A command about tiles, or seats, is `stale` if one has moved since."""


class LayCommand(BaseCommand):
    """Commit a play: the whole table as it should be afterwards."""

    type: Literal["lay"]
    table: Rows


class DrawCommand(BaseCommand):
    type: Literal["draw"]
    stack: Annotated[int, Field(ge=0, le=99)]


class DiscardCommand(BaseCommand):
    type: Literal["discard"]
    tile: TileName


class PassCommand(BaseCommand):
    """End a turn with no play, when the pool is empty."""

    type: Literal["pass"]


class NextRoundCommand(BaseCommand):
    """Deal the next round. Any player may, once a round is over."""

    type: Literal["next_round"]


class ResignCommand(BaseCommand):
    """Give up the seat that this socket looks at. A bot finishes it."""

    type: Literal["resign"]


class RematchCommand(BaseCommand):
    """Once the match is over, start another with the same seats. See `State.rematch`."""

    type: Literal["rematch"]


class HintCommand(BaseCommand):
    """On my turn. The asker gets a `HintAnswer` before the `Ack`; everybody gets `hinted`."""

    type: Literal["hint"]
    level: Annotated[int, Field(ge=1, le=3)] = 1


class MindCommand(BaseCommand):
    """Let a bot play an absent player's seat, or an open one. It stops when the player is back."""

    type: Literal["mind"]
    seat: SeatNumber


class RenameCommand(BaseCommand):
    """Change the name on one of my seats."""

    type: Literal["rename"]
    seat: SeatNumber
    name: Name


class ConfigureCommand(BaseCommand):
    """Host, in the lobby: replace the settings."""

    type: Literal["configure"]
    settings: Settings


class SetSeatCommand(BaseCommand):
    """Host, in the lobby: fill a seat anew, add one (the next number) or remove one (null)."""

    type: Literal["set_seat"]
    seat: SeatNumber
    occupant: Occupant | None


class FreeSeatCommand(BaseCommand):
    """Host: open a person's seat to the invitation. In mid-round, only if they are absent."""

    type: Literal["free_seat"]
    seat: SeatNumber


class StartCommand(BaseCommand):
    """Host, in the lobby: deal. Seats that are still open are removed; two must remain."""

    type: Literal["start"]


Command = (
    LayCommand
    | DrawCommand
    | DiscardCommand
    | PassCommand
    | NextRoundCommand
    | ResignCommand
    | RematchCommand
    | HintCommand
    | MindCommand
    | RenameCommand
    | ConfigureCommand
    | SetSeatCommand
    | FreeSeatCommand
    | StartCommand
)
