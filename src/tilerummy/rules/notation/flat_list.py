"""Finding the melds of a table that was typed as one list of tiles."""

from functools import cache
from itertools import islice

from ..errors import N_, NotationError, excerpt
from ..melds import read_meld
from ..options import Rules
from ..shapes import LONGEST_RUN, SHORTEST_MELD
from ..tiles import Tiles

_Cut = tuple[Tiles, ...]


def cut_into_melds(tiles: Tiles, rules: Rules) -> list[Tiles]:
    """The one way to cut the list into melds, with no tile moved. Else raises `NotationError`.

    Neighbours that make one run count as that run. A list that is one meld, or is too short for
    two, comes back whole.
    """
    if len(tiles) < 2 * SHORTEST_MELD or read_meld(tiles, rules):
        return [tiles]
    cuts = _two_cuts(tiles, rules, ordered=True) or _two_cuts(tiles, rules, ordered=False)
    if len(cuts) > 1:
        one, other = next(pair for pair in zip(*cuts, strict=False) if pair[0] != pair[1])
        template = N_(
            "The table can be cut into melds in more than one way: with {one}, or with {other}. "
            "Put | between the melds."
        )
        raise NotationError(template, one=one, other=other)
    numbered = [tile for tile in tiles if not tile.is_joker]
    if not cuts and len({tile.colour for tile in numbered}) > 1:
        template = N_(
            "“{text}” is no meld, and cannot be cut into melds in this order. "
            "Put | between the melds."
        )
        raise NotationError(template, text=excerpt(tiles))
    # In one colour it was probably meant as a run, whose own fault says more.
    return list(cuts[0]) if cuts else [tiles]


def _two_cuts(tiles: Tiles, rules: Rules, ordered: bool) -> list[_Cut]:
    """At most two of the ways to cut. Each pair of neighbouring melds is tried only once."""

    @cache
    def meld_ends(start: int) -> list[int]:
        ends = range(start + SHORTEST_MELD, min(start + LONGEST_RUN, len(tiles)) + 1)
        return [end for end in ends if _is_meld(Tiles(tiles[start:end]), rules, ordered)]

    @cache
    def cuts(previous: int, start: int) -> list[_Cut]:
        """Of the tiles from `start` on, after a meld that began at `previous`."""
        if start == len(tiles):
            return [()]
        ends = [end for end in meld_ends(start) if not start or end not in meld_ends(previous)]
        found = ((Tiles(tiles[start:end]), *rest) for end in ends for rest in cuts(start, end))
        return list(islice(found, 2))

    return cuts(0, 0)


def _is_meld(tiles: Tiles, rules: Rules, ordered: bool) -> bool:
    """Runs are mostly typed in order, up or down, so that `R4 R5 R6 R1 R2 R3` holds two."""
    meld = read_meld(tiles, rules)
    if meld is None or not ordered:
        return meld is not None
    typed, proper = ([tile for tile in row if not tile.is_joker] for row in (tiles, meld))
    return proper in (typed, typed[::-1])
