"""What a game process is doing, in a file that its supervisor can read even after it has died.

The file starts with the latest `Call`, which both processes map into memory, so that recording one
before every action costs no system call. The outcomes of the games finished so far follow it.
Sending each through the pipe instead would wake the supervisor hundreds of times a second.
"""

import os
import pickle
from collections.abc import Sequence
from mmap import mmap
from struct import Struct
from typing import NamedTuple

from ...rules import Tile, Tiles
from ..games import GameOutcome

NOBODY = -1

_CALL = Struct("QIb?255p")
SIZE = _CALL.size


class Call(NamedTuple):
    """The latest call into a bot that is not built in."""

    number: int
    """Changes whenever the process gets any further."""
    games_finished: int
    """Of those in the current request."""
    player: int
    running: bool
    """False once the game has gone on to our own code."""
    racks: tuple[Tiles, ...]
    """As they stood at the call. Empty if it was made outside the current game."""


class Activity:
    def __init__(self, file_descriptor: int) -> None:
        self._file = os.fdopen(file_descriptor, "r+b", buffering=0)
        self._memory = mmap(file_descriptor, SIZE)
        self._number, self._games, self._player, self._racks = 0, 0, NOBODY, b""
        self.forget_games()

    def enter(self, player: int, racks: Sequence[Tiles] = ()) -> None:
        """This player's code is about to run."""
        self._number += 1
        self._player, self._racks = player, b"\0".join(map(bytes, racks))
        _CALL.pack_into(self._memory, 0, self._number, self._games, player, True, self._racks)

    def leave(self) -> None:
        """Our own code is about to run."""
        self._number += 1
        _CALL.pack_into(
            self._memory, 0, self._number, self._games, self._player, False, self._racks
        )

    def finish_game(self, outcome: GameOutcome) -> None:
        self._file.write(pickle.dumps(outcome))
        self._games += 1
        self._racks = b""
        self.leave()

    def forget_games(self) -> None:
        self._games = 0
        self._file.seek(SIZE)
        self.leave()

    def latest_call(self) -> Call:
        number, games, player, running, codes = _CALL.unpack(self._memory[:])
        racks = [Tiles(map(Tile, rack)) for rack in codes.split(b"\0")] if codes else []
        return Call(number, games, player, running, tuple(racks))

    def outcomes_before(self, call: Call) -> list[GameOutcome]:
        self._file.seek(SIZE)
        return [pickle.load(self._file) for _ in range(call.games_finished)]

    def close(self) -> None:
        self._memory.close()
        self._file.close()
