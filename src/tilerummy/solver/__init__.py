"""The exact best play, and the steps to it. Numba is loaded by the first search."""

from .play import Play
from .plays import Objective, solve, warm_up
from .walkthrough import Move, Step, steps

__all__ = ["Move", "Objective", "Play", "Step", "solve", "steps", "warm_up"]
