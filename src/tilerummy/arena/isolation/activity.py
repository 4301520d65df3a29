"""What a game process is doing, in memory that its supervisor can read even after it has died."""

from collections.abc import Sequence
from mmap import mmap
from struct import Struct
from typing import NamedTuple

from ...rules import Tile, Tiles

NOBODY = -1

_LAYOUT = Struct("Qb?255p")  # The fields of `Call`.
SIZE = _LAYOUT.size


class Call(NamedTuple):
    """The latest call into a bot that is not built in."""

    number: int
    """Changes whenever the process gets any further."""
    player: int
    running: bool
    """False once the game has gone on to our own code."""
    racks: tuple[Tiles, ...]
    """As they stood at the call. Empty if it was made outside the current game."""


class Activity:
    """Recording makes no system call, so it can be done before every action."""

    def __init__(self, file_descriptor: int) -> None:
        self._memory = mmap(file_descriptor, SIZE)
        self._number, self._player, self._racks = 0, NOBODY, b""
        self.leave()

    def enter(self, player: int, racks: Sequence[Tiles] = ()) -> None:
        """This player's code is about to run."""
        self._number += 1
        self._player, self._racks = player, b"\0".join(map(bytes, racks))
        _LAYOUT.pack_into(self._memory, 0, self._number, player, True, self._racks)

    def leave(self) -> None:
        """Our own code is about to run."""
        self._number += 1
        _LAYOUT.pack_into(self._memory, 0, self._number, self._player, False, self._racks)

    def end_game(self) -> None:
        self._racks = b""
        self.leave()

    def read(self) -> Call:
        number, player, running, codes = _LAYOUT.unpack(self._memory[:])
        racks = [Tiles(map(Tile, rack)) for rack in codes.split(b"\0")] if codes else []
        return Call(number, player, running, tuple(racks))

    def close(self) -> None:
        self._memory.close()
