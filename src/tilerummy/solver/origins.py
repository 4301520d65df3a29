"""Where each tile of a play came from. Equal tiles allow many stories; this picks a short one."""

from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

from ..rules import JOKER, Position, Rules, Table, Tile, Tiles
from ..rules.locked import whole_within
from ..rules.successors import is_locked


class Piece(NamedTuple):
    """Tiles that travel together to one meld of the new table."""

    tiles: Tiles
    old: int | None
    """The place of their meld on the old table, or None for the rack."""
    new: int


def pieces(position: Position, after: Table, rules: Rules) -> list[Piece]:
    """Every tile of `after`, in few pieces. Those that best continue an old meld come first."""
    unmoved = {place: Counter(meld) for place, meld in enumerate(position.table)}
    wanted = {place: Counter(meld) for place, meld in enumerate(after)}
    rack = Counter(after.tiles.without(position.table.tiles))
    found = []

    def assign(old: int | None, new: int) -> None:
        source = rack if old is None else unmoved[old]
        shared = source & wanted[new]
        order = after[new] if old is None else position.table[old]
        found.append(Piece(_in_order(shared, order), old, new))
        source -= shared
        wanted[new] -= shared

    def merit(pair: tuple[int, int]) -> tuple[bool, int, int, bool]:
        old, new = pair
        shared = unmoved[old] & wanted[new]
        same_kind = position.table[old].kind == after[new].kind
        whole = shared.total() == len(position.table[old])
        return whole, shared.total() - shared[JOKER], shared[JOKER], same_kind

    for old, new in _locked_successors(position.table, after, rules):
        assign(old, new)
    for old, new in product(unmoved, wanted):
        if position.table[old].key == after[new].key and unmoved[old] and wanted[new]:
            assign(old, new)
    if not position.opened:  # The opening has to be seen to come from the rack.
        for new in sorted(wanted, key=lambda place: -after[place].value):
            if wanted[new] and wanted[new] <= rack:
                assign(None, new)
    pairs = list(product(filter(unmoved.get, unmoved), filter(wanted.get, wanted)))
    while pairs := [(o, n) for o, n in pairs if not unmoved[o].keys().isdisjoint(wanted[n])]:
        assign(*max(pairs, key=merit))
    for new in filter(wanted.get, wanted):
        assign(None, new)
    return found


def _locked_successors(before: Table, after: Table, rules: Rules) -> list[tuple[int, int]]:
    """The places of each locked meld and its successor, so that no step has to cut such a meld."""
    options = [
        [(old, new, part) for new, row in enumerate(after) if (part := whole_within(meld, row))]
        for old, meld in enumerate(before)
        if is_locked(meld, rules)
    ]
    apart = (
        [(old, new) for old, new, _ in choice]
        for choice in product(*filter(None, options))
        if not any(
            one == other and max(a[0], b[0]) < min(a[1], b[1])
            for (_, one, a), (_, other, b) in combinations(choice, 2)
        )
    )

    def change(pairs: list[tuple[int, int]]) -> list[int]:
        leaving = sum(len(before[old].without(after[new])) for old, new in pairs)
        return [leaving, sum(len(after[new]) for _, new in pairs)]

    return min(apart, key=change, default=[])


def _in_order(tiles: Counter[Tile], order: Tiles) -> Tiles:
    return order.without(order.without(tiles.elements()))
