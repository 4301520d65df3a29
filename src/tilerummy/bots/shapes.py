"""Every run and group, as the faces that it needs."""

from itertools import combinations

from ..rules import Colour, Tile, Tiles
from ..rules.tiles import HIGHEST

RUNS = tuple(
    Tiles(Tile.of(colour, number) for number in range(low, high + 1))
    for colour in Colour
    for low in range(1, HIGHEST + 1)
    for high in range(low + 2, HIGHEST + 1)
)
GROUPS = tuple(
    Tiles(Tile.of(colour, number) for colour in colours)
    for number in range(1, HIGHEST + 1)
    for size in (3, 4)
    for colours in combinations(Colour, size)
)
SHAPES = RUNS + GROUPS
TRIPLES = tuple(shape for shape in SHAPES if len(shape) == 3)
