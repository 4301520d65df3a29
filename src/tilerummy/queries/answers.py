"""The solver's and the referee's answers to a query, as JSON."""

from collections.abc import Mapping
from typing import NotRequired, cast

# Before Python 3.12, pydantic cannot read the TypedDict of `typing`.
from typing_extensions import TypedDict

from ..rules import Position, Problem, Rules, Table, Tiles, check, parse_tiles
from ..rules.referee import opening_value
from ..rules.tiles import names
from ..solver import Objective, Step, solve, steps
from ..words import Words, problem_message
from ..words.steps import step_messages
from .fields import field, notation, read_position


class StepMove(TypedDict):
    """Rows count from 0: `source` before the step, with null for the rack, and `target` after."""

    tiles: list[str]
    source: int | None
    target: int


class WordedStep(TypedDict):
    """One step of a play, with the table that it leaves."""

    kind: str
    moves: list[StepMove]
    table: list[list[str]]
    message: str


class SolveAnswer(TypedDict):
    """The best play. With none, zeros and the same table. `laid` comes along with `steps`."""

    tiles: int
    points: int
    table: str
    opening_value: NotRequired[int]
    laid: NotRequired[list[str]]
    steps: NotRequired[list[WordedStep]]


class WordedProblem(TypedDict):
    """One broken rule. `places` are the rows at fault."""

    code: str
    melds: list[list[str]]
    tiles: list[str]
    places: list[int]
    points: int
    message: str


class CheckAnswer(TypedDict):
    legal: bool
    problems: list[WordedProblem]


def answer_solve(query: Mapping[str, object], words: Words) -> SolveAnswer:
    position, rules = read_position(query)
    with_steps = field(query, "steps", bool, False)
    play = solve(
        position,
        rules,
        cast(Objective, field(query, "objective", str, "tiles").strip().lower()),
        field(query, "tidy", bool, True),
        field(query, "keep_jokers", bool, False),
        parse_tiles(notation(query, "including", "", rules), rules),
    )
    laid, table = (play.tiles, play.table) if play else (Tiles(), position.table)
    answer = SolveAnswer(tiles=len(laid), points=rules.total(laid), table=str(table))
    if play and not position.opened:
        answer["opening_value"] = opening_value(position, table, rules)
    if with_steps:
        answer["laid"] = names(laid)
        answer["steps"] = worded_steps(position, table, rules, words) if play else []
    return answer


def worded_steps(position: Position, after: Table, rules: Rules, words: Words) -> list[WordedStep]:
    found = steps(position, after, rules)
    return list(map(_step, found, step_messages(found, words)))


def answer_check(query: Mapping[str, object], words: Words) -> CheckAnswer:
    """The referee's verdict on the play that leaves the table as `after`."""
    position, rules = read_position(query)
    problems = check(position, notation(query, "after", rules=rules), rules)
    return {
        "legal": not problems,
        "problems": [worded_problem(problem, rules, words) for problem in problems],
    }


def worded_problem(problem: Problem, rules: Rules, words: Words) -> WordedProblem:
    return {
        "code": problem.code,
        "melds": [names(meld) for meld in problem.melds],
        "tiles": names(problem.tiles),
        "places": list(problem.places),
        "points": problem.points,
        "message": problem_message(problem, rules, words),
    }


def _step(step: Step, message: str) -> WordedStep:
    return {
        "kind": step.kind,
        "moves": [
            {"tiles": names(move.tiles), "source": move.source, "target": move.target}
            for move in step.moves
        ],
        "table": [names(row) for row in step.table],
        "message": message,
    }
