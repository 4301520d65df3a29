"""The "Which tile?" puzzles that come with the package. A clear one is too rare to find on demand.

A line of which_tile.txt is the difficulty, the table, the rack, the discards, and each seat's
tiles, the asker's first. A minus marks a seat that has not opened.
"""

from collections.abc import Container
from random import Random

from ...rules import Position, SeatView, Tiles, parse_tiles
from .packing import COLOURINGS, packed
from .which_tile import Opponent, WhichTile, counted, key_of, seen

CANDIDATES = 60
"""So many of the puzzles nearest to a difficulty are offered before any returns in new colours."""


def pick_near(difficulty: int, seed: int | str, tried: Container[str] = ()) -> WhichTile:
    """A puzzle of about this difficulty whose key is not among `tried`, while there is one."""
    lines = sorted(packed("which_tile"), key=lambda line: abs(int(line.split(";")[0]) - difficulty))
    near = Random(seed).sample(lines[:CANDIDATES], CANDIDATES)
    views = (unpack(line.translate(colouring)) for colouring in COLOURINGS for line in near)
    puzzle = counted(next((view for view in views if key_of(view) not in tried), unpack(near[0])))
    if puzzle is None:
        raise ValueError("which_tile.txt holds a position that is no puzzle.")
    return puzzle


def pack(puzzle: WhichTile) -> str:
    view = puzzle.view
    sizes = zip(view.rack_sizes, view.opened, strict=True)
    seats = " ".join(str(size if opened else -size) for size, opened in sizes)
    return f"{puzzle.difficulty};{view.table};{view.rack};{Tiles(view.discards)};{seats}"


def unpack(line: str) -> SeatView:
    _, table, rack, discards, seats = line.split(";")
    me, *others = (Opponent(abs(size), size > 0) for size in map(int, seats.split()))
    position = Position.parse(table, rack, me.opened)
    in_order = Position(position.table, Tiles(sorted(position.rack)), me.opened)
    return seen(in_order, parse_tiles(discards), others)
