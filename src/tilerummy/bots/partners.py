"""The rule of thumb for discards: throw the tile that goes with the fewest others."""

from collections.abc import Iterable

from ..rules import JOKER, SeatView, Tile, Tiles
from ..rules.tiles import NUMBERED

PARTNERS = {
    tile: frozenset(
        other
        for other in NUMBERED
        if other != tile
        and (
            other.number == tile.number
            or (other.colour == tile.colour and abs(other.number - tile.number) <= 2)
        )
    )
    for tile in NUMBERED
}


def partners(tile: Tile, rack: Tiles) -> Tiles:
    """The different tiles on the rack with the same number, or the same colour within two."""
    return Tiles(sorted(PARTNERS.get(tile, frozenset()).intersection(rack)))


def loneliest(view: SeatView, keep: Iterable[Tile] = ()) -> Tile:
    """The numbered tile with the fewest partners: the lowest before opening, the highest after.

    Tiles in `keep` are thrown only if there is no other.
    """
    faces = set(view.rack) - {JOKER}
    sign = -1 if view.position.opened else 1
    return min(
        set(view.rack.without(keep)) - {JOKER} or faces,
        key=lambda tile: (len(PARTNERS[tile] & faces), sign * tile.number, tile),
        default=JOKER,
    )
