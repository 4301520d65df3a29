"""Telling that somebody is asking the solver about their own tiles in a running rated game.

Only the asker's own racks are compared. A refusal for anybody else's would give that rack away.
"""

from collections import Counter
from contextlib import suppress

from ..rules import Tiles
from ..store import lists
from ..tables.listing import sound_summary
from ..tables.refusals import Refusal
from ..tables.rooms import Rooms

ALIKE = 0.75
"""The share of tiles that two racks must have in common, so that one tile more makes no odds."""
TABLES_SEARCHED = 30
"""Of those that wait for the player, and as many of the others."""


async def rated_racks(rooms: Rooms, player: str) -> list[Tiles]:
    """The player's racks in the rounds that are running at rated tables."""
    rows = await rooms.store.read(
        lambda connection: [
            *lists.on_turn(connection, player, TABLES_SEARCHED),
            *lists.off_turn(connection, player, TABLES_SEARCHED),
        ]
    )
    racks = []
    for summary in (sound_summary(row.id, row.summary) for row in rows):
        if summary and summary.setup.settings.rated and summary.turn is not None:
            with suppress(Refusal):  # It is damaged, or has just been removed.
                state = (await rooms.room(summary.id)).log.state
                if state.match and state.turn is not None:
                    own = (n for n in state.setup.held_by(player) if not state.resigned(n))
                    racks += [state.match.round.racks[seat] for seat in own]
    return racks


def are_alike(one: Tiles, other: Tiles) -> bool:
    in_common = (Counter(one) & Counter(other)).total()
    return in_common >= ALIKE * max(len(one), len(other))
