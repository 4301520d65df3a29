"""What one seat may know. Bots, sockets and the environment get nothing else."""

from typing import NamedTuple

from .melds import Table
from .options import Rules
from .position import Position
from .round import Phase, Round
from .tiles import Tile, Tiles


class SeatView(NamedTuple):
    """A round as seen from one seat. No field can hold the pool or another rack."""

    rules: Rules
    seat: int | None
    """None for a spectator, whose rack is empty."""
    rack: Tiles
    drawn: Tile | None
    """The tile that this seat has just drawn, while its discard is due."""
    table: Table
    discards: tuple[Tile, ...]
    """Oldest first."""
    stack_sizes: tuple[int, ...]
    rack_sizes: tuple[int, ...]
    opened: tuple[bool, ...]
    turn: int
    phase: Phase
    passes: int
    """How many players in a row have passed with the pool empty."""

    @property
    def position(self) -> Position:
        return Position(self.table, self.rack, self.seat is not None and self.opened[self.seat])

    @property
    def unseen(self) -> Tiles:
        """The tiles that are in the pool or on other racks, sorted."""
        return self.rules.tile_set().without(self.rack + self.table.tiles + self.discards)


def view(state: Round, seat: int | None) -> SeatView:
    """The round as `seat` sees it, or as a spectator does if `seat` is None."""
    if seat is not None and not 0 <= seat < len(state.racks):
        raise ValueError(f"There is no seat {seat}.")
    return SeatView(
        state.rules,
        seat,
        Tiles() if seat is None else state.racks[seat],
        state.drawn if seat == state.turn else None,
        state.table,
        state.discards,
        tuple(map(len, state.stacks)),
        tuple(map(len, state.racks)),
        state.opened,
        state.turn,
        state.phase,
        state.passes,
    )
