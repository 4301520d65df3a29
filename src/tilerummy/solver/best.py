"""From a position to the kernel, and from its answer to a `Play`. Importing this loads Numba."""

from collections.abc import Iterable
from typing import cast

from ..rules import Meld, Position, Rules, Table, Tiles
from ..rules.melds import meld_from_code
from ..rules.tiles import BY_CODE
from .desk import Search, even_weights
from .opening import best_opening
from .play import Play

TIDY_WORK = {106: 2_000_000, 160: 30_000_000}
"""The nodes that tidying may visit, by tile set."""


def best(
    position: Position, rules: Rules, worth: tuple[int, int], tidy: bool, required: Tiles
) -> Play | None:
    """The best play that lays the `required` rack tiles. `worth` is a tile's, and a point's."""
    table, rack = position.table, bytes(position.rack)
    usable = table if position.opened or rules.table_on_opening else ()
    work = TIDY_WORK[rules.tiles] if tidy and usable else 0
    search = Search(
        usable, even_weights(*worth, rules.joker_penalty), rules.rearrange == "keep-three", work
    )
    if position.opened:
        layout = search.best(rack, bytes(required), 0, tidy)
    else:
        layout = best_opening(search, rack, bytes(required), rules)
    if layout is None:
        return None
    melds = cast(Iterable[Meld], map(meld_from_code, layout.melds))
    if not usable:
        melds = (*table, *melds)
    elif tidy:  # A group that has not changed keeps its order.
        unchanged = {old.key: old for old in table}
        melds = [unchanged.get(meld.key, meld) for meld in melds]
    tiles = Tiles(map(BY_CODE.__getitem__, layout.laid))
    return Play(tiles, rules.total(tiles), Table(melds))
