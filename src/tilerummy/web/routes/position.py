"""Reading a position that is still being entered, for the solver page."""

from contextlib import suppress
from itertools import chain

from fastapi import APIRouter, Depends, Request

from ...queries import Json, read_query
from ...queries.fields import field, notation, read_rules
from ...rules import NotationError, Position, Table, Tiles, parse_rows, parse_table, parse_tiles
from ...rules.notation import write_rows
from ...rules.referee import invalid_melds, read_rows
from ...words import Words, problem_message, words
from ..guard.limits import client
from ..preferences import language
from ..protocol.coach import position_json
from ..services import services
from .solver import searching

router = APIRouter(prefix="/api", dependencies=[Depends(searching)])


@router.post("/position")
async def read(request: Request) -> Json:
    """The tiles as the parser reads them. A row that is no meld yet is reported, not refused."""
    query = read_query(await request.body())
    lane = services(request).lanes.verdicts
    return await lane.run_for(client(request), _answer, query, words(language(request)))


def _answer(query: Json, catalogue: Words) -> Json:
    rules, rows, rack = read_rules(query), _table(query), parse_tiles(notation(query, "rack", ""))
    Position(Table(), Tiles(chain(rack, *rows))).require_possible(rules)
    return {
        "position": position_json(rules, rows, rack, field(query, "opened", bool, True)),
        "box": {"copies": rules.copies, "jokers": rules.jokers},
        "problems": [
            {"place": problem.places[0], "message": problem_message(problem, rules, catalogue)}
            for problem in invalid_melds(rows)
        ],
    }


def _table(query: Json) -> list[Tiles]:
    """A typed flat list is cut into melds. Rows that the page's editor wrote out stay as built."""
    text = notation(query, "table", "")
    rows = parse_rows(text)
    written = write_rows(rows)
    if query.get("table") not in (written, written.replace(" | ", "\n")):
        with suppress(NotationError):
            return list(parse_table(text))
    return read_rows(rows)
