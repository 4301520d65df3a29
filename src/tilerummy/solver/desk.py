"""The Python side of the kernel. Importing this loads Numba."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba.core import event
from numpy.typing import NDArray

from ..rules import GREEK, Meld, Position, Table, Tiles
from ..rules.tiles import BY_CODE
from .kernel.entry import IMPOSSIBLE, NO_PLAY, best_play
from .kernel.layout import DESK, END_OF_ROW, JOKER, WEIGHT_UNIT

_END = bytes([END_OF_ROW])
_WORK_OF_A_CALL = 5000


class Layout(NamedTuple):
    """The kernel's answer, with tiles as bytes."""

    gain: int
    melds: list[bytes]
    laid: bytes


class _Desk(threading.local):
    def __init__(self) -> None:
        self.array = np.zeros(1, DESK)
        self.answer = self.array["answer"][0].data
        self.answer_size = self.array["answer_size"]
        self.spent = self.array["spent"]


_desk = _Desk()


class Search:
    """Best plays on one table, for any rack of a player who has opened."""

    __slots__ = ("keep_three", "keys", "successors", "tidy_work", "weights")

    def __init__(
        self, table: Sequence[Meld], weights: NDArray[np.int64], keep_three: bool, tidy_work: int
    ) -> None:
        self.keys = _END.join([b"", *[meld.key for meld in table], b""])
        self.weights, self.keep_three = weights, keep_three
        self.successors = len(table) if keep_three else 0
        """How many melds at the front of each layout are needed to succeed the table's."""
        self.tidy_work = tidy_work
        """How much work is left for tidying, over all the racks tried."""

    def best(self, rack: bytes, required: bytes, to_beat: int, tidy: bool) -> Layout | None:
        """The best layout with a gain above `to_beat`. Under 0, laying nothing is one."""
        desk, work = _desk, self.tidy_work if tidy else 0
        gain = best_play(
            desk.array,
            rack + _END + required + self.keys,
            self.weights,
            self.keep_three,
            work,
            to_beat,
        )
        if work:
            self.tidy_work = max(1, work - desk.spent.item() - _WORK_OF_A_CALL)
        if gain == NO_PLAY:
            return None
        if gain == IMPOSSIBLE:
            tiles = Tiles(BY_CODE[code] for code in rack + self.keys if code in BY_CODE)
            Position(Table(), tiles).require_possible(replace(GREEK, tiles=160))
        *melds, laid = bytes(desk.answer[: desk.answer_size.item()]).split(_END)
        return Layout(gain, melds, laid)

    def gain(self, tiles: bytes) -> int:
        return WEIGHT_UNIT * sum(map(self.weights.item, tiles))


@lru_cache(maxsize=512)
def even_weights(per_tile: int, per_point: int, joker_points: int) -> NDArray[np.int64]:
    points = np.arange(JOKER + 1, dtype=np.int64) & 15
    points[JOKER] = joker_points
    return per_tile + per_point * points


def load_kernel(on_compile: Callable[[], object]) -> None:
    """Read the kernel from the cache, or else call `on_compile` and compile it."""

    class Listener(event.Listener):
        def on_start(self, happening: event.Event) -> None:
            if happening.data["dispatcher"] is best_play:
                on_compile()

        def on_end(self, happening: event.Event) -> None:
            """Numba requires this method."""

    with event.install_listener("numba:compile", Listener()):
        Search((), even_weights(0, 0, 0), False, 0).best(b"", b"", 0, False)
