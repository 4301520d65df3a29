"""The plays worth weighing on a turn: none, a little, all but the jokers, or all."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from ..rules import JOKER, Meld, Position, SeatView, Table, Tiles, read_meld
from ..solver import Play, solve
from .offers import additions
from .shapes import TRIPLES

_TRIPLES = [(frozenset(shape), cast(Meld, read_meld(shape))) for shape in TRIPLES]


class Option(NamedTuple):
    laid: Tiles
    table: Table
    tidy: bool = True
    """False if `table` is just the first arrangement that the solver found."""


def options(view: SeatView, best: Play) -> list[Option]:
    """Legal choices for a seat whose best play is `best`. The first is to lay nothing."""
    found = [Option(Tiles(), view.table), Option(Tiles(best.tiles), best.table, tidy=False)]
    if JOKER in best.tiles:
        plain = Tiles(tile for tile in view.rack if tile != JOKER)
        position = Position(view.table, plain, view.position.opened)
        if play := solve(position, view.rules, tidy=False):
            found.append(Option(Tiles(play.tiles), play.table, tidy=False))
    found += _small_plays(view) if view.position.opened else _small_openings(view, best)
    return found


def _small_plays(view: SeatView) -> Iterator[Option]:
    table, faces = view.table, set(view.rack) - {JOKER}
    for place, meld in enumerate(table):
        for tile, longer in additions(meld).items():
            if tile in faces:
                yield Option(Tiles([tile]), Table((*table[:place], longer, *table[place + 1 :])))
    for needed, meld in _TRIPLES:
        if needed <= faces:
            yield Option(meld, Table((*table, meld)))


def _small_openings(view: SeatView, best: Play) -> Iterator[Option]:
    """Openings of few melds: to each meld at hand, add the highest until they are enough."""
    rules, faces = view.rules, set(view.rack)
    melds = [meld for needed, meld in _TRIPLES if needed <= faces]
    melds += [meld for meld in best.table if not meld.without(view.rack) and meld not in melds]
    melds.sort(key=lambda meld: (JOKER in meld, -meld.value))
    for first in melds:
        chosen, left, value = [first], view.rack.without(first), first.value
        for meld in melds if rules.opening == "sum" else ():
            if value < rules.opening_minimum and not meld.without(left):
                chosen.append(meld)
                left, value = left.without(meld), value + meld.value
        if value >= rules.opening_minimum:
            yield Option(Table(chosen).tiles, Table((*view.table, *chosen)))
