"""Bots that lay whatever the solver finds, and discard by rule of thumb."""

from ..rules import SeatView, Table, Tile
from ..solver import solve
from .partners import loneliest
from .turn import Player


class Baseline(Player):
    """The yardstick: the most tiles, then the most points. It must never change."""

    tidy = False
    keep_jokers = False

    def play(self, view: SeatView) -> Table | None:
        keep_jokers = self.keep_jokers and any(view.stack_sizes)
        best = solve(
            view.position, view.rules, "tiles-then-points", tidy=self.tidy, keep_jokers=keep_jokers
        )
        return best.table if best else None

    def discard(self, view: SeatView) -> Tile:
        return loneliest(view)


class Hoarder(Baseline):
    """The yardstick, but it keeps its jokers until it can go out or the pool is empty."""

    keep_jokers = True


class Normal(Baseline):
    """The yardstick, with plays that a person can follow."""

    tidy = True
