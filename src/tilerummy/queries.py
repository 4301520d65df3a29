"""One question about a position, as JSON in and JSON out.

A line of a batch file, the body of a request and the command's own options all come here.
"""

import json
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from .rules import InputError, Position, Problem, Rules, Table, Tiles, check, house_rules
from .rules.errors import N_, excerpt
from .rules.tiles import names
from .solver import Objective, Step, solve, steps
from .words import Words, problem_message
from .words.steps import step_messages

Json = dict[str, Any]
T = TypeVar("T")

MAX_QUERY_BYTES = 32_768

_EXPECTED = {
    str: N_("“{key}” must be text in quotes, not {value}."),
    bool: N_("“{key}” must be true or false, not {value}."),
    dict: N_("“{key}” must be a JSON object, not {value}."),
}


class QueryError(InputError):
    """A query that is not JSON, lacks a key, or has a value of the wrong kind."""


def read_query(line: bytes) -> Json:
    if len(line) > MAX_QUERY_BYTES:
        raise QueryError(N_("The query is over {most} bytes long."), most=MAX_QUERY_BYTES)
    try:
        query = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise QueryError(N_("This is not UTF-8 text. Save it as UTF-8.")) from None
    except (ValueError, RecursionError):
        query = None
    if not isinstance(query, dict):
        raise QueryError(
            N_("Expected one JSON object with “table” and “rack”, but got: {text}"),
            text=excerpt(line.decode("utf-8-sig")),
        )
    return query


def answer_solve(query: Mapping[str, Any], words: Words) -> Json:
    """The best play. With none, zeros and the same table."""
    position, rules = read_position(query)
    with_steps = _field(query, "steps", bool, False)
    play = solve(
        position,
        rules,
        cast(Objective, _field(query, "objective", str, "tiles").strip().lower()),
        _field(query, "tidy", bool, True),
        _field(query, "keep_jokers", bool, False),
    )
    laid, table = (play.tiles, play.table) if play else (Tiles(), position.table)
    answer = {"tiles": len(laid), "points": rules.total(laid), "table": str(table)}
    if with_steps:
        answer["laid"] = names(laid)
        answer["steps"] = worded_steps(position, table, words) if play else []
    return answer


def worded_steps(position: Position, after: Table, words: Words) -> list[Json]:
    found = steps(position, after)
    return list(map(_step, found, step_messages(found, words)))


def answer_check(query: Mapping[str, Any], words: Words) -> Json:
    """The referee's verdict on the play that leaves the table as `after`."""
    position, rules = read_position(query)
    problems = check(position, _field(query, "after", str), rules)
    return {
        "legal": not problems,
        "problems": [worded_problem(problem, rules, words) for problem in problems],
    }


def worded_problem(problem: Problem, rules: Rules, words: Words) -> Json:
    return {
        "code": problem.code,
        "melds": [names(meld) for meld in problem.melds],
        "tiles": names(problem.tiles),
        "places": list(problem.places),
        "points": problem.points,
        "message": problem_message(problem, rules, words),
    }


def read_position(query: Mapping[str, Any]) -> tuple[Position, Rules]:
    rules = house_rules(_field(query, "rules", str, "greek"), _field(query, "options", dict, {}))
    table, rack = _field(query, "table", str, ""), _field(query, "rack", str)
    return Position.parse(table, rack, _field(query, "opened", bool, True), rules), rules


def _field(query: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = query.get(key)
    if value is None:
        value = default
    if value is None:
        raise QueryError(N_("“{key}” is missing."), key=key)
    if not isinstance(value, kind):
        shown = excerpt(json.dumps(value, ensure_ascii=False))
        raise QueryError(_EXPECTED[kind], key=key, value=shown)
    return value


def _step(step: Step, message: str) -> Json:
    return {
        "kind": step.kind,
        "moves": [
            {"tiles": names(move.tiles), "source": move.source, "target": move.target}
            for move in step.moves
        ],
        "table": [names(row) for row in step.table],
        "message": message,
    }
