"""Which runs and groups exist. Whatever lists, reads or searches for melds starts from here."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from .options import Rules
from .tiles import COLOURS, HIGHEST, JOKER, NUMBERED, Tile, Tiles

Kind = Literal["run", "group"]

SHORTEST_MELD = 3
LONGEST_RUN = HIGHEST
LONGEST_GROUP = len(COLOURS)


class Shape(NamedTuple):
    """A run or group with no joker. In a meld, jokers may stand for all but one of its faces."""

    kind: Kind
    faces: Tiles
    """A run's in the order in which they lie, and a group's by colour."""
    value: int
    before: Tiles = Tiles()
    """The faces that could lengthen a run at its start, nearest first."""
    after: Tiles = Tiles()
    """Likewise at its end."""


class MeldShapes:
    """Every shape, given the order in which numbers follow each other in a run.

    A run is any stretch of `run_order` that is neither too short nor too long. A number may come
    twice in that order: `(1, 2, …, 13, 1)` lets a 1 follow the 13, and nothing follow that 1.
    """

    def __init__(self, run_order: Sequence[int]) -> None:
        self.run_order = tuple(run_order)
        self.runs = tuple(_runs(self.run_order))
        """By colour, then start, then length."""
        self.groups = tuple(_groups())
        """By number, then length."""
        self.all = self.runs + self.groups
        self.shortest = tuple(shape for shape in self.all if len(shape.faces) == SHORTEST_MELD)
        self.holding: dict[Tile, list[Shape]] = {face: [] for face in NUMBERED}
        """For each numbered face, the shapes that it is part of."""
        for shape in self.all:
            for face in shape.faces:
                self.holding[face].append(shape)

    def run_of(self, row: Sequence[Tile]) -> Shape | None:
        """The run that these tiles form in the order given, if they form one."""
        numbered = [(place, tile) for place, tile in enumerate(row) if tile != JOKER]
        for shape in self.holding[numbered[0][1]] if numbered else ():
            fits = len(shape.faces) == len(row) and shape.kind == "run"
            if fits and all(shape.faces[place] == tile for place, tile in numbered):
                return shape
        return None


def _runs(run_order: Sequence[int]) -> Iterator[Shape]:
    for colour in COLOURS:
        line = [Tile.of(colour, number) for number in run_order]
        for start in range(len(line)):
            for end in range(start + SHORTEST_MELD, min(start + LONGEST_RUN, len(line)) + 1):
                room = LONGEST_RUN - (end - start)
                before, after = Tiles(line[:start][::-1][:room]), Tiles(line[end:][:room])
                yield Shape("run", Tiles(line[start:end]), sum(run_order[start:end]), before, after)


def _groups() -> Iterator[Shape]:
    for number in range(1, HIGHEST + 1):
        faces = [Tile.of(colour, number) for colour in COLOURS]
        for length in range(SHORTEST_MELD, LONGEST_GROUP + 1):
            for chosen in combinations(faces, length):
                yield Shape("group", Tiles(chosen), number * length)


_ONE_TO_HIGHEST = MeldShapes(range(1, HIGHEST + 1))


def meld_shapes(rules: Rules) -> MeldShapes:
    """The shapes that these rules allow. An option that changes the shapes is read here alone.

    Rules with the same shapes get the same object, so tables made from it can be cached by it.
    """
    return _ONE_TO_HIGHEST
