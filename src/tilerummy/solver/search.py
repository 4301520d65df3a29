"""Calling the kernel from Python, within a budget of work. Importing this loads Numba."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba.core import event
from numpy.typing import NDArray

from ..rules import GREEK, InputError, Meld, Position, Rules, Table, Tiles
from ..rules.errors import N_
from ..rules.options import LARGEST_SET
from ..rules.tiles import BY_CODE
from .kernel.entry import IMPOSSIBLE, NO_PLAY, OUT_OF_WORK, best_play
from .kernel.workspace import (
    END_OF_ROW,
    KEEP_THREE,
    LOCKED_JOKERS,
    MEMO_SLOTS,
    ONE_AFTER_13,
    WEIGHT_UNIT,
    Workspace,
)
from .structs import dtype_of
from .tile_codes import CODES, HIGHEST, points_of

# Work is counted in the kernel's nodes, never by a clock, so a question always gets one answer.
MOST_WORK = 50_000_000
"""For finding the most that can be laid: about two seconds. Games need a fiftieth of it."""
TIDY_WORK = {106: 2_000_000, 160: 30_000_000}
"""How much more may go on tidying, by tile set."""
_WORK_OF_A_CALL = 1000

_END = bytes([END_OF_ROW])


class OutOfWorkError(InputError):
    """The search used up its work before it knew the best play."""


class Arrangement(NamedTuple):
    """The kernel's answer, with tiles as bytes."""

    gain: int
    melds: list[bytes]
    laid: bytes


class _ThreadWorkspace(threading.local):
    def __init__(self) -> None:
        self.array = np.zeros(1, dtype_of(Workspace))
        self.answer = self.array["answer"][0].data
        self.answer_size, self.spent = self.array["answer_size"], self.array["spent"]
        # The first try settles nearly every position from a real game.
        self.tune(first_try=4000, second_try=30_000, suffix_try=100_000)
        self.tune(small_rack=9, memo_size=MEMO_SLOTS)

    def tune(self, **thresholds: int) -> None:
        for name, value in thresholds.items():
            self.array["tuning"][name] = value


workspace = _ThreadWorkspace()


class Search:
    """Best plays on one table, for any racks of a player who has opened, on one budget."""

    __slots__ = ("keys", "options", "successors", "tidy_work", "weights", "work")

    def __init__(
        self, table: Sequence[Meld], rules: Rules, worth: tuple[int, int], tidy: bool
    ) -> None:
        """`worth` is that of a tile laid, and of each of its points."""
        self.keys = _END.join([b"", *[meld.key for meld in table], b""])
        self.weights = _weights(*worth, rules.joker_penalty)
        self.options = (
            KEEP_THREE * (rules.rearrange == "keep-three")
            | LOCKED_JOKERS * rules.locked_jokers
            | ONE_AFTER_13 * rules.one_after_13
        )
        self.successors = len(table) if self.options & (KEEP_THREE | LOCKED_JOKERS) else 0
        """How many melds at the front of each arrangement may be needed to succeed the table's."""
        self.work = MOST_WORK
        """How much is left. A caller with work of its own takes that off too."""
        self.tidy_work = TIDY_WORK[rules.tiles] if tidy and table else 0

    def best(
        self, rack: bytes, required: bytes, to_beat: int = 0, tidy: bool = True
    ) -> Arrangement | None:
        """The best arrangement with a gain above `to_beat`. Under 0, laying nothing is one."""
        rows = rack + _END + required + self.keys
        gain = self._call(rows, self.weights, min(self.tidy_work, self.work) * tidy, to_beat)
        if gain == NO_PLAY:
            return None
        *melds, laid = bytes(workspace.answer[: workspace.answer_size.item()]).split(_END)
        return Arrangement(gain, melds, laid)

    def may_reach(self, tiles: bytes, points: int) -> bool:
        """False if melds of these tiles alone fall short, even with each joker at its highest."""
        rows, to_beat = tiles + _END + _END, (points - 1) * WEIGHT_UNIT
        return points <= 0 or self._call(rows, _weights(0, 1, HIGHEST), 0, to_beat) != NO_PLAY

    def gain(self, tiles: bytes) -> int:
        return WEIGHT_UNIT * sum(map(self.weights.item, tiles))

    def _call(self, rows: bytes, weights: NDArray[np.int64], tidy_work: int, to_beat: int) -> int:
        gain = best_play(
            workspace.array, rows, weights, self.options, self.work, tidy_work, to_beat
        )
        if gain == IMPOSSIBLE:
            rack = rows.partition(_END)[0]
            tiles = Tiles(BY_CODE[code] for code in rack + self.keys if code in BY_CODE)
            Position(Table(), tiles).require_possible(LARGEST_SET)
        if gain == OUT_OF_WORK:
            raise OutOfWorkError(
                N_("This position has too many possibilities to find the best play for certain.")
            )
        self.work -= workspace.spent.item() + _WORK_OF_A_CALL
        return gain


@lru_cache(maxsize=512)
def _weights(per_tile: int, per_point: int, joker_points: int) -> NDArray[np.int64]:
    points = [points_of(code, joker_points) for code in range(CODES)]
    return per_tile + per_point * np.array(points, np.int64)


def load_kernel(on_compile: Callable[[], object]) -> None:
    """Read the kernel from the cache, or else call `on_compile` and compile it."""

    class Listener(event.Listener):
        def on_start(self, happening: event.Event) -> None:
            if happening.data["dispatcher"] is best_play:
                on_compile()

        def on_end(self, happening: event.Event) -> None:
            """Numba requires this method."""

    with event.install_listener("numba:compile", Listener()):
        Search((), GREEK, (0, 0), tidy=False).best(b"", b"")
