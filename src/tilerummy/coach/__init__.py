"""The review of a round, and puzzles, as data. Hints are only wording: see `web.coach_hints`."""

from .puzzles import GRADES, Grade, Puzzle, daily, generate, graded, missed_chances
from .review import Turn, review

__all__ = [
    "GRADES",
    "Grade",
    "Puzzle",
    "Turn",
    "daily",
    "generate",
    "graded",
    "missed_chances",
    "review",
]
