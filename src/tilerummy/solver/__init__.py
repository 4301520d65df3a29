"""The exact best play, and the steps to it. Numba is loaded by the first search."""

from .api import COMPILING, Objective, Play, solve, warm_up
from .walkthrough import Move, Step, steps

__all__ = ["COMPILING", "Move", "Objective", "Play", "Step", "solve", "steps", "warm_up"]
