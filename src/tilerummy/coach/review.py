"""A round, turn by turn, beside the most that each turn could have laid."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..rules import Action, Round, Tile, Tiles
from ..rules.referee import difference
from ..solver import solve

Mark = Literal["missed-out", "missed-opening", "fewer-tiles"]


@dataclass(frozen=True, slots=True)
class Turn:
    before: Round
    after: Round
    laid: Tiles
    drawn: Tile | None
    discarded: Tile | None
    fullest: Tiles
    """The most tiles that one play could have laid."""

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def mark(self) -> Mark | None:
        """How the turn differs from the fullest play. Holding back may well have been wise."""
        if len(self.laid) == len(self.fullest):
            return None
        if len(self.fullest) == len(self.before.racks[self.seat]):
            return "missed-out"
        return "fewer-tiles" if self.after.opened[self.seat] else "missed-opening"


def review(start: Round, moves: Iterable[tuple[int, Action]]) -> list[Turn]:
    """The turns of the round that began as `start`, from each seat's actions in order.

    They show every rack, so they are for a round that is over.
    """
    turns = []
    before = state = start
    for seat, action in moves:
        state = state._replace(turn=seat).advance(action)
        if state.phase in ("play", "over"):
            turns.append(_turn(before, state))
            before = state
    # A resignation can end the round in the middle of a turn.
    return turns if state is before else [*turns, _turn(before, state)]


def _turn(before: Round, after: Round) -> Turn:
    best = solve(before.position(before.turn), before.rules, tidy=False)
    drawn = (old[0] for old, new in zip(before.stacks, after.stacks, strict=True) if old != new)
    return Turn(
        before,
        after,
        laid=difference(before.table, after.table)[0],
        drawn=next(drawn, None),
        discarded=after.discards[-1] if after.discards != before.discards else None,
        fullest=best.tiles if best else Tiles(),
    )
