"""Tournaments between bots, on this computer's cores or on a Dask cluster."""

from .entrants import ArenaError
from .results import Forfeit, Record, Results
from .tournament import Tournament

__all__ = ["ArenaError", "Forfeit", "Record", "Results", "Tournament"]
