"""Tile Rummy: the referee and the solver. Whole games are in `tilerummy.rules`."""

from .rules import CLASSIC, GREEK, NotationError, Position, Problem, Rules, check

__all__ = ["CLASSIC", "GREEK", "NotationError", "Position", "Problem", "Rules", "check"]
