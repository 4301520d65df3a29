"""The rule of thumb for discards: throw the tile that goes with the fewest others."""

from collections.abc import Iterable
from functools import cache

from ..rules import JOKER, SeatView, Tile, Tiles
from ..rules.round import discardable
from ..rules.shapes import MeldShapes, meld_shapes
from ..rules.tiles import FACES


@cache
def partners_by_face(shapes: MeldShapes) -> dict[Tile, set[Tile]]:
    """Each face's partners: the faces that share a meld of three with it. A joker has none."""
    found: dict[Tile, set[Tile]] = {face: set() for face in FACES}
    for shape in shapes.shortest:
        for face in shape.faces:
            found[face].update(shape.faces.without([face]))
    return found


def partners(tile: Tile, view: SeatView) -> Tiles:
    """The different tiles on the rack with the same number, or the same colour within two."""
    return Tiles(sorted(partners_by_face(meld_shapes(view.rules))[tile].intersection(view.rack)))


def loneliest(view: SeatView, keep: Iterable[Tile] = ()) -> Tile:
    """The numbered tile with the fewest partners: the lowest before opening, the highest after.

    Tiles in `keep` are thrown only if there is no other. So is a joker.
    """
    faces, partners_of = set(view.rack) - {JOKER}, partners_by_face(meld_shapes(view.rules))
    allowed = set(discardable(view.rack, view.taken)) - {JOKER}
    sign = -1 if view.position.opened else 1
    return min(
        allowed.intersection(view.rack.without(keep)) or allowed,
        key=lambda tile: (len(partners_of[tile] & faces), sign * tile.number, tile),
        default=JOKER,
    )
