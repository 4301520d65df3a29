"""One question about a position, as JSON in and JSON out.

A line of a batch file, the body of a request and the command's own options all come here.
"""

from .answers import (
    CheckAnswer,
    SolveAnswer,
    WordedStep,
    answer_check,
    answer_solve,
    worded_problem,
    worded_steps,
)
from .decoding import Json, read_query
from .errors import QueryError
from .fields import read_position

__all__ = [
    "CheckAnswer",
    "Json",
    "QueryError",
    "SolveAnswer",
    "WordedStep",
    "answer_check",
    "answer_solve",
    "read_position",
    "read_query",
    "worded_problem",
    "worded_steps",
]
