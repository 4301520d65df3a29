"""A draft as the other players may see it."""

from collections import Counter
from collections.abc import Collection, Sequence

from ..rules import Table, Tiles


def face_down(
    rows: Sequence[Tiles], table: Table, from_rack: Collection[tuple[int, int]]
) -> list[list[str | None]]:
    """The rows with None for every tile that the table does not account for.

    Only the browser knows which of two equal tiles came from the rack, and hiding the wrong one
    would give its face away. If it does not say, the melds that lie as they did keep theirs.
    """
    public = Counter(table.tiles)
    shown: list[list[str | None]] = [[None] * len(row) for row in rows]
    for number in sorted(range(len(rows)), key=lambda number: rows[number] not in table):
        for place, tile in enumerate(rows[number]):
            if public[tile] and (number, place) not in from_rack:
                public[tile] -= 1
                shown[number][place] = str(tile)
    return shown
