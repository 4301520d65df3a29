"""`solve`, and the play that it returns. Its first call loads Numba."""

import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import repeat
from typing import TYPE_CHECKING, Literal, cast

from ..rules import GREEK, JOKER, Meld, Position, Rules, RulesError, Table, Tile, Tiles
from ..rules.errors import N_, excerpt
from ..rules.melds import OutdatedMeld, meld_from_code
from ..rules.position import require_position
from ..rules.shapes import meld_shapes
from ..rules.tiles import BY_CODE, require_tiles

if TYPE_CHECKING:
    from .search import Search

Objective = Literal["tiles", "points", "tiles-then-points"]

COMPILING = N_("Preparing the solver. This takes some seconds, and only the first time.")

# The worth of a tile, and of each of its points. No rack is worth 2,048 points.
_WORTH = {"tiles": (1, 0), "points": (0, 1), "tiles-then-points": (2048, 1)}
_NONE = Tiles()
_LOADING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Play:
    tiles: Tiles
    """The rack tiles laid, sorted."""
    points: int
    """What they would have cost on the rack."""
    table: Table
    """The whole table afterwards."""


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
    Raises `InputError` for a position that takes more than a fixed amount of work.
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
    shapes = meld_shapes(rules)
    new_search = _load()

    table, rack = position.table, position.rack
    usable, fixed = _parted(table) if position.opened or rules.table_on_opening else ((), table)
    search = new_search(usable, rules, _WORTH[objective], tidy)
    find = search.best
    if not position.opened:
        from .opening import best_opening

        find = partial(best_opening, search, rules)
    found = None
    if keep_jokers and JOKER in rack:
        found = find(bytes(rack), bytes(rack))  # Going out.
        rack = rack.without(Tiles(tile for tile in rack if tile == JOKER).without(required))
    if (found := found or find(bytes(rack), bytes(required))) is None:
        return None
    melds = cast(Iterable[Meld], map(meld_from_code, found.melds, repeat(shapes)))
    if tidy and usable:  # A group that has not changed keeps its order.
        unchanged = {old.key: old for old in table}
        melds = [unchanged.get(meld.key, meld) for meld in melds]
    tiles = Tiles(map(BY_CODE.__getitem__, found.laid))
    return Play(tiles, rules.total(tiles), Table((*fixed, *melds) if fixed else melds))


def _parted(table: Table) -> tuple[Sequence[Meld], Sequence[Meld]]:
    """The melds that the kernel can take, and the outdated ones."""
    if OutdatedMeld not in map(type, table):
        return table, ()
    return [m for m in table if type(m) is Meld], [m for m in table if type(m) is not Meld]


def warm_up(on_compile: Callable[[], object] | None = None) -> None:
    """Load the kernel now. If it must first be compiled, call `on_compile` or log a warning."""
    from .search import load_kernel

    with _LOADING:  # Threads that wait for one compile should not each announce it.
        load_kernel(on_compile or (lambda: logging.getLogger(__package__).warning(COMPILING)))


@cache
def _load() -> type["Search"]:
    from .search import Search

    warm_up()
    return Search
