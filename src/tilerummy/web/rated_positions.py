"""Keeping the solver and the puzzles from advising on a running rated game."""

from contextlib import suppress

from fastapi import Depends, Request

from ..queries import read_query
from ..queries.fields import notation
from ..ratings.fair_play import are_alike, rated_racks
from ..ratings.refusals import RatingRefusal
from ..rules import InputError, Tiles, parse_tiles
from ..rules.options import LARGEST_SET
from .guard.limits import client
from .players import device_id, has_cookie
from .services import services


async def _refuse_rated_position(request: Request) -> None:
    if not has_cookie(request):
        return
    server = services(request)
    device = await server.directory.device(device_id(request))
    if racks := await rated_racks(server.rooms, device.player):
        body = await request.body()
        asked = await server.lanes.verdicts.run_for(client(request), lambda: _rack_in(body))
        if any(are_alike(asked, rack) for rack in racks):
            raise RatingRefusal("rated-position")


def _rack_in(body: bytes) -> Tiles:
    """Empty if it cannot be read. The route itself then says why."""
    with suppress(InputError):
        text = notation(read_query(body), "rack", "", LARGEST_SET)
        return parse_tiles(text, LARGEST_SET)
    return Tiles()


NO_RATED_POSITION = [Depends(_refuse_rated_position)]
"""The dependencies of a route that advises on the `rack` in its body."""
