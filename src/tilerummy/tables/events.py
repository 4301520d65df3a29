"""What everybody at a table sees happen, and the score. Nothing here can hold a hidden tile."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Output(BaseModel):
    """Anything that the server sends. Every field is always present."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class BaseEvent(Output):
    revision: int
    """The revision that this event made. It is unique within the table, and rises."""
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


class Discarded(BaseEvent):
    type: Literal["discarded"] = "discarded"
    tile: str


class Noted(BaseEvent):
    """Something that moves no tile. After `timed_out` come the draw and discard that it forced."""

    type: Literal["passed", "timed_out", "hinted", "resigned"]


Event = Dealt | Laid | Drew | Discarded | Noted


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
