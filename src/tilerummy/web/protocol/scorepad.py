"""The bodies of the score pad's routes."""

from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag

from ...rules import GREEK
from ...rules.options import MAX_SEATS, MAX_TILES, MIN_SEATS, Scoring, SetSize
from ...rules.tiles import HIGHEST
from ...tables.commands import Input, Name
from ...tables.events import Output, ScoreSheet

Leftover = Annotated[int, Field(ge=1, le=HIGHEST)] | Literal["J"]
"""A number or a joker. Colours do not count in a score, so nobody has to enter them."""
Leftovers = Annotated[list[Leftover], Field(max_length=MAX_TILES)]
MAX_RACK_TOTAL = 999
Total = Annotated[int, Field(ge=0, le=MAX_RACK_TOTAL)]
"""What a rack's tiles add up to, for those who count them by hand."""
# The tags give a refusal a readable path, such as rounds.0.1.tiles.3.
Rack = Annotated[
    Annotated[Leftovers, Tag("tiles")] | Annotated[Total, Tag("total")],
    Discriminator(lambda rack: "tiles" if isinstance(rack, list) else "total"),
]


class Pad(Input):
    names: list[Name] = Field(min_length=MIN_SEATS, max_length=MAX_SEATS)
    rounds: list[list[Rack]]
    scoring: Scoring = GREEK.scoring
    joker_penalty: int = GREEK.joker_penalty
    match_by_points: bool = GREEK.match_by_points
    target: int = GREEK.target
    tiles: SetSize = GREEK.tiles
    """The set. It changes no score, and the page lets no more tiles be entered than it has."""


class PadSheet(ScoreSheet):
    """A pad's scores, as a table gives its own."""

    target_reached: bool


class Spreadsheet(Output):
    csv: str
