"""Positions, as they are asked about and as they come back. `queries` has the solver's answers."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self, get_args

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from ...rules import PRESETS, Rules, Tiles
from ...rules.options import Preset
from ...rules.tiles import names
from ...solver import Objective
from ...tables.events import Output

OptionValue = bool | int | str


class Query(TypedDict, total=False):
    """A position to ask about. Text is read as people type it, but listed rows stay as they are."""

    rules: str
    options: dict[str, OptionValue]
    table: str | list[list[str]]
    rack: str | list[str]
    opened: bool


class SolveQuery(Query, total=False):
    objective: Objective
    keep_jokers: bool
    tidy: bool
    steps: bool


class CheckQuery(Query):
    after: str | list[list[str]]


def takes(query: type) -> dict[str, Any]:
    """A route's `openapi_extra`, to declare a body that `read_query` reads in place of FastAPI."""
    schema = TypeAdapter[Any](query).json_schema()
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


class NamedRules(Output):
    rules: Preset
    """The nearest preset."""
    options: dict[str, OptionValue]
    """The house rules: those options that differ from it."""


def nearest_preset(
    rules: Rules, chosen: str | None = None
) -> tuple[Preset, dict[str, OptionValue]]:
    """The fields of `NamedRules`. A preset that was `chosen` is kept, even if another is nearer."""
    changes = {
        name: {key: v for key, v in asdict(rules).items() if v != getattr(PRESETS[name], key)}
        for name in get_args(Preset)
    }
    return min(changes.items(), key=lambda item: (item[0] != chosen, len(item[1])))


class Position(NamedRules):
    table: list[list[str]]
    rack: list[str]
    opened: bool

    @classmethod
    def of(cls, rules: Rules, table: Sequence[Tiles], rack: Tiles, opened: bool) -> Self:
        (preset, options), rows = nearest_preset(rules), list(map(names, table))
        return cls(rules=preset, options=options, table=rows, rack=names(rack), opened=opened)


class Box(Output):
    """How many copies of each numbered tile, and how many jokers, the rules give."""

    copies: int
    jokers: int


class RowProblem(Output):
    place: int
    message: str


class PositionAnswer(Output):
    position: Position
    box: Box
    problems: list[RowProblem]
    """One for each row that is no meld."""
