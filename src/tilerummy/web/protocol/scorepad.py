"""The bodies of the score pad's routes. Its scores come as a table's do, in a `ScoreSheet`."""

from typing import Annotated, Literal

from pydantic import Field

from ...rules import GREEK
from ...rules.options import MAX_SEATS, MAX_TILES, MIN_SEATS, Scoring
from ...rules.tiles import HIGHEST
from ...tables.commands import Input, Name
from ...tables.events import Output

Leftover = Annotated[int, Field(ge=1, le=HIGHEST)] | Literal["J"]
"""A number or a joker. Colours do not count in a score, so nobody has to enter them."""
Leftovers = Annotated[list[Leftover], Field(max_length=MAX_TILES)]


class Pad(Input):
    names: list[Name] = Field(min_length=MIN_SEATS, max_length=MAX_SEATS)
    rounds: list[list[Leftovers]]
    scoring: Scoring = GREEK.scoring
    joker_penalty: int = GREEK.joker_penalty


class Spreadsheet(Output):
    csv: str
