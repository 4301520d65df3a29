"""The bodies of the puzzles' routes.

GET    /api/puzzle/daily         -> DailyPuzzle
GET    /api/puzzle/missed        -> MissedPuzzles, from my own latest rounds
POST   /api/puzzle/new           NewPuzzle -> Puzzle
POST   /api/puzzle               Query -> Puzzle, if a play lays its whole rack
"""

from typing import Self

from pydantic import Field

from ... import coach
from ...rules.options import CHOICES, Preset
from ...tables.commands import Input, Word
from ...tables.events import Output
from .positions import Position


class NewPuzzle(Input):
    rules: Preset = "greek"
    options: dict[Word, bool | int | Word] = Field(default={}, max_length=len(CHOICES))
    """House rules, as in a table's settings."""
    grade: coach.Grade = "easy"


class Puzzle(Output):
    position: Position
    grade: coach.Grade
    cuts: int
    """How many of the table's melds lose a tile in the tidiest solution."""

    @classmethod
    def of(cls, puzzle: coach.Puzzle, **more: str) -> Self:
        start = puzzle.position
        position = Position.of(puzzle.rules, start.table, start.rack, start.opened)
        return cls(position=position, grade=puzzle.grade, cuts=puzzle.cuts, **more)


class DailyPuzzle(Puzzle):
    day: str
    """The date in UTC, such as 2027-03-25."""


class MissedPuzzles(Output):
    puzzles: list[Puzzle]
