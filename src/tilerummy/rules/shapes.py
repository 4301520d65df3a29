"""Which runs and groups exist. Whatever lists, reads or searches for melds starts from here."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import ne
from typing import Literal, NamedTuple

from .options import Rules, require_rules
from .tiles import COLOURS, HIGHEST, JOKER, Tile, Tiles

MeldKind = Literal["run", "group"]

SHORTEST_MELD = 3
LONGEST_RUN = HIGHEST
LONGEST_GROUP = len(COLOURS)


class Shape(NamedTuple):
    """A run or group with no joker. In a meld, jokers may stand for all but one of its faces."""

    kind: MeldKind
    faces: Tiles
    """A run's in the order in which they lie, and a group's by colour."""
    value: int
    before: Tiles = Tiles()
    """The faces that could lengthen a run at its start, nearest first."""
    after: Tiles = Tiles()
    """Likewise at its end."""

    def lies_as(self, row: Sequence[Tile]) -> bool:
        """Whether a row that fits this shape is in its order. Any order will do for a group."""
        return self.kind == "group" or sum(map(ne, row, self.faces)) == row.count(JOKER)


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
        self.holding: dict[tuple[Tile, int], list[Shape]] = {}
        """For a face and a length, the shapes of that length that it is part of."""
        for shape in self.all:
            for face in shape.faces:
                self.holding.setdefault((face, len(shape.faces)), []).append(shape)

    def fitting(self, row: Sequence[Tile]) -> list[Shape]:
        """The shapes that these tiles form in some order, runs first."""
        numbered = set(row) - {JOKER}
        if not numbered or len(numbered) + row.count(JOKER) < len(row):
            return []
        near = self.holding.get((min(numbered), len(row)), ())
        return [shape for shape in near if not numbered.difference(shape.faces)]

    def run_of(self, row: Sequence[Tile]) -> Shape | None:
        """The run that these tiles form in the order given, if they form one."""
        return next((s for s in self.fitting(row) if s.kind == "run" and s.lies_as(row)), None)

    def __reduce__(self) -> tuple[Callable[..., "MeldShapes"], tuple[object, ...]]:
        return _shapes_of, (self.run_order,)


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


@cache
def _shapes_of(run_order: tuple[int, ...]) -> MeldShapes:
    return MeldShapes(run_order)


_ONE_TO_HIGHEST = _shapes_of(tuple(range(1, HIGHEST + 1)))


def meld_shapes(rules: Rules) -> MeldShapes:
    """The shapes that these rules allow. An option that changes the shapes is read here alone.

    Rules with the same shapes get the same object, so tables made from it can be cached by it.
    """
    require_rules(rules)
    return _shapes_of((*_ONE_TO_HIGHEST.run_order, 1)) if rules.one_after_13 else _ONE_TO_HIGHEST
