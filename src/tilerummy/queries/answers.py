"""The solver's and the referee's answers to a query, as JSON."""

from collections.abc import Mapping
from typing import Any, cast

from ..rules import Position, Problem, Rules, Table, Tiles, check
from ..rules.referee import opening_value
from ..rules.tiles import names
from ..solver import Objective, Step, solve, steps
from ..words import Words, problem_message
from ..words.steps import step_messages
from .decoding import Json
from .fields import field, notation, read_position


def answer_solve(query: Mapping[str, Any], words: Words) -> Json:
    """The best play. With none, zeros and the same table."""
    position, rules = read_position(query)
    with_steps = field(query, "steps", bool, False)
    play = solve(
        position,
        rules,
        cast(Objective, field(query, "objective", str, "tiles").strip().lower()),
        field(query, "tidy", bool, True),
        field(query, "keep_jokers", bool, False),
    )
    laid, table = (play.tiles, play.table) if play else (Tiles(), position.table)
    answer = {"tiles": len(laid), "points": rules.total(laid), "table": str(table)}
    if play and not position.opened:
        answer["opening_value"] = opening_value(position, table, rules)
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
    problems = check(position, notation(query, "after"), rules)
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
