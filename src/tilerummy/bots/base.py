"""What a bot is, and the course of a turn that all the built-in ones share."""

from abc import ABC, abstractmethod
from typing import Protocol

from ..rules import Action, Discard, Draw, Lay, Pass, SeatView, Table, Tile


class Bot(Protocol):
    """Anything that can choose its seat's next action."""

    def act(self, view: SeatView) -> Action:
        """Called once for each action: a turn may be a play, then a draw, then a discard."""


def draws_left(view: SeatView) -> int:
    """How many more times a seat that has just drawn will draw, if every turn takes a tile."""
    return sum(view.stack_sizes) // len(view.rack_sizes)


class Player(ABC):
    """A bot that only has to decide what to lay and what to throw."""

    def __init__(self, seed: int | str = 0) -> None:
        self.seed = seed

    @abstractmethod
    def play(self, view: SeatView) -> Table | None:
        """The table after this turn's play, or None to lay nothing."""

    @abstractmethod
    def discard(self, view: SeatView) -> Tile:
        """The rack tile to throw. Only asked under rules with discards."""

    def act(self, view: SeatView) -> Action:
        if view.phase == "play" and (table := self.play(view)) is not None:
            return Lay(table)
        if view.discardable:
            return Discard(self.discard(view))
        if view.can_draw:
            return Draw(next(stack for stack, size in enumerate(view.stack_sizes) if size))
        return Pass()
