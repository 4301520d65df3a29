"""Reading a position that is still being entered, for the solver page."""

from contextlib import suppress
from itertools import chain

from fastapi import APIRouter, Depends, Request

from ...queries import Json
from ...queries.fields import field, notation, read_rules
from ...rules import NotationError, Position, Rules, Table, Tiles
from ...rules.notation import parse_rows, parse_table, parse_tiles
from ...rules.referee import invalid_melds, read_rows
from ...words import Words, problem_message
from ..protocol import positions as protocol
from ..services import services
from .solver import answered, searching

router = APIRouter(prefix="/api", dependencies=[Depends(searching)])


@router.post("/position", openapi_extra=protocol.takes(protocol.Query))
async def read(request: Request) -> protocol.PositionAnswer:
    """The tiles as the parser reads them. A row that is no meld yet is reported, not refused."""
    return await answered(request, _answer, services(request).lanes.verdicts)


def _answer(query: Json, catalogue: Words) -> protocol.PositionAnswer:
    rules = read_rules(query)
    rows, rack = _table(query, rules), parse_tiles(notation(query, "rack", ""), rules)
    Position(Table(), Tiles(chain(rack, *rows))).require_possible(rules)
    return protocol.PositionAnswer(
        position=protocol.Position.of(rules, rows, rack, field(query, "opened", bool, True)),
        box=protocol.Box(copies=rules.copies, jokers=rules.jokers),
        problems=[
            protocol.RowProblem(
                place=p.places[0], message=problem_message(p, rules, catalogue, in_play=False)
            )
            for p in invalid_melds(rows)
        ],
    )


def _table(query: Json, rules: Rules) -> list[Tiles]:
    """The melds, cut from a flat list if need be, or else the rows as they came."""
    text = notation(query, "table", "", rules)
    with suppress(NotationError):
        return list(parse_table(text, rules))
    return read_rows(parse_rows(text, rules), rules)
