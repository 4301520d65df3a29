"""The simple things that a table meld lets a player do, without undoing it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..rules import JOKER, Meld, Tile, read_meld
from ..rules.successors import KEEP
from ..rules.tiles import FACES, HIGHEST

ADD, SPARE, SWAP, NEXT_MELD = range(4)
"""A tile that can join the meld, one that can be cut off, one that frees its joker; an end mark."""
OFFER_BYTES = 4
"""Kind, tile, the tile that could follow an added one (or 0), and the parts that it uses up."""

LOW_END, HIGH_END, SLACK = 1, 2, 4
"""Parts of a meld. Two offers that use the same part exclude each other."""
PARTS = 3


def offers(table: Iterable[Meld]) -> bytes:
    """What these melds offer, encoded for the kernels."""
    return b"".join([_offers(meld) for meld in table])


@lru_cache(maxsize=1 << 13)
def additions(meld: Meld) -> dict[Tile, Meld]:
    """Each tile that fits on an end of the meld as it lies, and the meld that results."""
    rows = ((tile, row) for tile in FACES for row in ((tile, *meld), (*meld, tile)))
    near = {tile.number for tile in meld}, {tile >> 4 for tile in meld}
    return {
        tile: longer
        for tile, row in rows
        if (tile == JOKER or tile.number in near[0] or tile >> 4 in near[1])
        and (longer := read_meld(row)) is not None
        and longer == row
    }


@lru_cache(maxsize=1 << 13)
def _offers(meld: Meld) -> bytes:
    found = list(_run_offers(meld) if meld.kind == "run" else _group_offers(meld))
    found += [(SWAP, tile, 0, SLACK) for tile in sorted(meld.stands_for)]
    return b"".join(map(bytes, [*found, (NEXT_MELD, 0, 0, 0)]))


def _group_offers(group: Meld) -> Iterator[tuple[int, int, int, int]]:
    if len(group) > KEEP:
        yield from ((SPARE, tile, 0, SLACK) for tile in group)
    yield from ((ADD, tile, 0, LOW_END) for tile in additions(group) if tile != JOKER)


def _run_offers(run: Meld) -> Iterator[tuple[int, int, int, int]]:
    first = min(run.stands_for.union(run))
    last = first + len(run) - 1
    if (below := first.number - 1) > 0:
        yield ADD, first - 1, first - 2 if below > 1 else 0, LOW_END
    if (above := HIGHEST - last % 16) > 0:
        yield ADD, last + 1, last + 2 if above > 1 else 0, HIGH_END
    if len(run) > KEEP:
        slack = SLACK if len(run) == KEEP + 1 else 0
        yield SPARE, run[0], 0, LOW_END | slack
        yield SPARE, run[-1], 0, HIGH_END | slack
    # A second copy of an inner tile makes two runs, and a tile further in can be taken out.
    yield from ((ADD, tile, 0, SLACK) for tile in range(first + KEEP - 1, last - KEEP + 2))
    yield from ((SPARE, tile, 0, SLACK) for tile in run[KEEP:-KEEP])
