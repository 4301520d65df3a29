"""Puzzles of two kinds: go out in one turn, and which tile to throw."""

from .dailies import daily
from .go_out import GRADES, Grade, Puzzle, generate, generate_near, graded, missed_chances
from .which_tile import Throw, WhichTile, counted
from .which_tile_bank import pick_near

__all__ = [
    "GRADES",
    "Grade",
    "Puzzle",
    "Throw",
    "WhichTile",
    "counted",
    "daily",
    "generate",
    "generate_near",
    "graded",
    "missed_chances",
    "pick_near",
]
