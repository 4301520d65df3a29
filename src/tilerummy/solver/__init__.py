"""The exact best play. Importing this loads no Numba; the first search does."""

from .play import Play
from .plays import Objective, solve, warm_up

__all__ = ["Objective", "Play", "solve", "warm_up"]
