"""Each choice of a turn as a row of figures, for the critic to judge."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from ..rules import JOKER, Position, SeatView, Tile, Tiles
from ..solver import Play, solve
from .counting import Floats, unseen_layers
from .exposure import exposure
from .growth import growth
from .offers import offers
from .options import Option
from .outlook import outlook

ROW_LENGTH = {True: 92, False: 68}
"""The figures in a row, with discards and without."""
IS_PLAY = 1
"""Marks the row of a play. A discard's row has 0 there, and for whether a draw follows."""


class Situation:
    """A view, with what all of its choices have in common worked out once."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.rules, self.opened = view, view.rules, view.position.opened
        self.tiles = b"".join([meld.code for meld in view.table])
        self.offers = offers(view.table)
        seen = self.tiles + bytes(view.rack) + bytes(view.discards)
        self.unseen = unseen_layers(seen, self.rules.copies, self.rules.jokers)
        self.pool, self.seats = sum(view.stack_sizes), len(view.rack_sizes)
        self.others = [(view.turn + step) % self.seats for step in range(1, self.seats)]
        self.sizes = sorted(view.rack_sizes[seat] for seat in self.others)

    def after_discards(self, throws: Sequence[Tile]) -> Floats:
        """A row for each tile that might be thrown. It begins with the figures of `outlook`."""
        draws = self.pool // self.seats
        racks = self._outlook(self.view.rack, self.offers, self.opened, draws, bytes(throws))
        return _beside(racks, (0, 0), self._exposure(b"", self.offers).tolist(), self._round(draws))

    def after_plays(self, options: Sequence[Option], best: Play) -> Floats:
        """A row for each option of a seat whose best play is `best`."""
        draws = -(-self.pool // self.seats)
        rows = []
        for laid, table, _ in options:
            rack, opened = self.view.rack.without(laid), self.opened or bool(laid)
            after, will_draw = offers(table), not laid or self.rules.draw == "always"
            if self.rules.discard:
                mine = self._outlook(rack, after, opened, draws, b"\0")[0]
            else:
                total, jokers = self.rules.total(rack), rack.count(JOKER)
                mine = np.array([len(rack) / 14, sqrt(len(rack)) / 3, total / 100, jokers, opened])
            rows.append(
                np.concatenate([mine, (IS_PLAY, will_draw), self._exposure(bytes(laid), after)])
            )
        if self.rules.discard:
            return _beside(np.array(rows), self._round(draws))
        return _beside(np.array(rows), self._growth(best).tolist(), self._round(draws))

    def _outlook(
        self, rack: Tiles, table: bytes, opened: bool, draws: int, throws: bytes
    ) -> Floats:
        opening = 0 if opened else max(self.rules.opening_minimum, 1)
        # Sweeping by number keeps the parts that share pieces close together, and so few.
        by_number = bytes(sorted(rack, key=lambda tile: (tile == JOKER, tile % 16, tile)))
        penalty = self.rules.joker_penalty
        return outlook(by_number, table, self.unseen, opening, penalty, draws, throws)

    def _exposure(self, laid: bytes, after: bytes) -> Floats:
        tiles = self.tiles + laid
        return exposure(self.tiles, tiles, self.offers, after, self.unseen, self.sizes[0])

    def _growth(self, best: Play) -> Floats:
        rack = self.view.rack
        if not self.opened:
            best = solve(Position(self.view.table, rack), self.rules, tidy=False) or best
        stuck = bytes(rack.without(best.tiles))
        return growth(self.tiles + bytes(rack), stuck, self.unseen, self.rules.joker_penalty)

    def _round(self, draws: int) -> list[float]:
        """The other seats, the pool and the rules."""
        view, rules, sizes, fewest = self.view, self.rules, self.sizes, self.sizes[0]
        return [
            *(fewest <= size for size in (1, 2, 3, 5, 8)),
            fewest / 14,
            1 / fewest,
            sum(1 / size for size in sizes),
            sum(sizes) / len(sizes) / 14,
            sum(view.opened[seat] for seat in self.others) / len(sizes),
            view.rack_sizes[self.others[0]] / 14,
            self.seats > 2,
            (self.seats - 2) / 2,
            *(draws <= count for count in (0, 1, 2, 4)),
            draws / 20,
            sqrt(draws) / 3,
            self.pool / 60,
            rules.draw == "always",
            rules.rearrange == "free",
            rules.table_on_opening,
            rules.opening == "sum",
            rules.opening_minimum / 30 - 1,
            rules.joker_penalty / 30 - 1,
            rules.copies - 2,
        ]


def _beside(rows: Floats, *shared: Sequence[float]) -> Floats:
    """Each row, followed by the figures that all rows share."""
    tail = [figure for figures in shared for figure in figures]
    joined = np.empty((len(rows), rows.shape[1] + len(tail)), np.float32)
    joined[:, : rows.shape[1]], joined[:, rows.shape[1] :] = rows, tail
    return joined
