"""The public ways to ask for a best play. The first call loads Numba."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

from ..rules import GREEK, JOKER, Position, Rules, RulesError, Tile, Tiles
from ..rules.errors import N_, excerpt
from ..rules.position import require_position
from ..rules.tiles import require_tiles
from .play import Play

Objective = Literal["tiles", "points", "tiles-then-points"]

COMPILING = N_("Preparing the solver. This takes some seconds, and only the first time.")

# The worth of a tile, and of each of its points. No rack is worth 2,048 points.
_WORTH = {"tiles": (1, 0), "points": (0, 1), "tiles-then-points": (2048, 1)}
_NONE = Tiles()
_LOADING = threading.Lock()


def solve(
    position: Position,
    rules: Rules = GREEK,
    objective: Objective = "tiles",
    tidy: bool = True,
    keep_jokers: bool = False,
    including: Iterable[Tile] = (),
) -> Play | None:
    """The play that lays the most tiles or the most points, or None if nothing can be played.

    `tidy` picks, among the best plays, one that keeps the most table melds whole.
    With `keep_jokers`, the rack's jokers are laid only to go out.
    `including` allows only plays that lay at least these rack tiles.
    """
    require_position(position, rules)
    if objective not in _WORTH:
        raise RulesError(
            N_("There is no objective called “{name}”. The objectives are: {names}."),
            name=excerpt(objective),
            names=", ".join(_WORTH),
        )
    required = require_tiles("including", including) if including else _NONE
    if required and required.without(position.rack):
        return None
    _load()
    from .best import best

    worth = _WORTH[objective]
    if keep_jokers and JOKER in position.rack:
        if going_out := best(position, rules, worth, tidy, position.rack):
            return going_out
        kept = Tiles(tile for tile in position.rack if tile == JOKER).without(required)
        position = Position(position.table, position.rack.without(kept), position.opened)
    return best(position, rules, worth, tidy, required)


def warm_up(on_compile: Callable[[], object] | None = None) -> None:
    """Load the kernel now. If it must first be compiled, call `on_compile` or log a warning."""
    from .desk import load_kernel

    with _LOADING:  # Threads that wait for one compile should not each announce it.
        load_kernel(on_compile or (lambda: logging.getLogger(__package__).warning(COMPILING)))


_load = cache(warm_up)
