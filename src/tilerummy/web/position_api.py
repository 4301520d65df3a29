"""Reading a position that is still being entered, for the solver page."""

from itertools import chain

from fastapi import APIRouter, Request

from ..queries import Json
from ..rules import Position, Table, Tiles, house_rules, parse_rows, parse_tiles
from ..rules.referee import invalid_melds, read_rows
from ..tables.commands import Input
from ..words import problem_message, words
from .coach_json import position_json
from .preferences import language

router = APIRouter(prefix="/api")


class Query(Input):
    """A position in the form that /api/solve takes."""

    rules: str = "greek"
    options: dict[str, bool | int | str] = {}  # noqa: RUF012 - pydantic copies defaults
    table: str = ""
    rack: str = ""
    opened: bool = True


@router.post("/position")
def read(query: Query, request: Request) -> Json:
    """The tiles as the parser reads them. A row that is no meld yet is reported, not refused."""
    rules, rack = house_rules(query.rules, query.options), parse_tiles(query.rack)
    rows = read_rows(parse_rows(query.table))
    Position(Table(), Tiles(chain(rack, *rows))).require_possible(rules)
    catalogue = words(language(request))
    return {
        "position": position_json(rules, rows, rack, query.opened),
        "box": {"copies": rules.copies, "jokers": rules.jokers},
        "problems": [
            {"place": problem.places[0], "message": problem_message(problem, rules, catalogue)}
            for problem in invalid_melds(rows)
        ],
    }
