"""Reading a position that is still being entered, for the solver page."""

from collections.abc import Sequence
from dataclasses import asdict

from fastapi import APIRouter, Request

from ..queries import Json
from ..rules import (
    PRESETS,
    Meld,
    Position,
    Problem,
    Rules,
    Table,
    Tiles,
    house_rules,
    parse_rows,
    parse_tiles,
)
from ..rules.referee import read_rows
from ..tables.commands import Input
from ..tables.state import names
from ..words import problem_message, words
from .pages import language

router = APIRouter(prefix="/api")


class Query(Input):
    """A position in the form that /api/solve takes."""

    rules: str = "greek"
    options: dict[str, bool | int | str] = {}  # noqa: RUF012 - pydantic copies defaults
    table: str = ""
    rack: str = ""
    opened: bool = True

    @property
    def house_rules(self) -> Rules:
        return house_rules(self.rules, self.options)


@router.post("/position")
def read(query: Query, request: Request) -> Json:
    """The tiles as the parser reads them. A row that is no meld yet is reported, not refused."""
    rules, rack = query.house_rules, parse_tiles(query.rack)
    rows = read_rows(parse_rows(query.table))
    Position(Table(), Tiles(sum(rows, rack))).require_possible(rules)
    catalogue = words(language(request))
    faults = [
        (place, Problem("invalid-meld", (row,), row))
        for place, row in enumerate(rows)
        if not isinstance(row, Meld)
    ]
    return {
        "position": position_json(rules, rows, rack, query.opened),
        "box": {"copies": rules.copies, "jokers": rules.jokers},
        "problems": [
            {"place": place, "message": problem_message(problem, rules, catalogue)}
            for place, problem in faults
        ],
    }


def position_json(rules: Rules, table: Sequence[Tiles], rack: Tiles, opened: bool) -> Json:
    return {**rules_json(rules), "table": rows_json(table), "rack": names(rack), "opened": opened}


def rules_json(rules: Rules) -> Json:
    """The nearest preset, and the options that differ from it."""
    changes = {
        name: {option: v for option, v in asdict(rules).items() if v != getattr(preset, option)}
        for name, preset in PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    return {"rules": nearest, "options": changes[nearest]}


def rows_json(rows: Sequence[Tiles]) -> list[list[str]]:
    return [names(row) for row in rows]
