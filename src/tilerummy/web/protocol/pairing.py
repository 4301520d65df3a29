"""Quick pairing. A request has an id, which its page makes up, and belongs to the asker alone.

    PUT    /api/pairing/{request_id}       PairingRequest -> Pairing. It needs a name to show
    POST   /api/pairing/{request_id}/wait  -> Pairing. Send it every 1.5 s while `waiting`
    POST   /api/pairing/{request_id}/bot   -> Pairing. Play the bot on offer instead
    DELETE /api/pairing/{request_id}       -> Pairing. It may be too late, and then is `matched`

Each is safe to repeat. A request that has been silent for 5 s is paired with nobody until it waits
again. If one of the two never opens the table's socket, the game is called off. For a few
minutes after a second such game, that player's new requests get 403 `no-shows`.
"""

from ...bots import Level
from ...club.pairing import Pace, Status
from ...rules.options import Preset
from ...tables.commands import Input, Name
from ...tables.events import Output


class PairingRequest(Input):
    """For one rated round between two."""

    preset: Preset = "greek"
    pace: Pace = "steady"
    name: Name = ""
    """For a profile that has none yet. Without either, the refusal is 409 `no-name`."""


class OtherWish(Output):
    preset: Preset
    pace: Pace


class Pairing(Output):
    status: Status
    """`playing`: I was in a paired game already. An unknown request counts as `cancelled`."""
    table_id: str | None
    """If `matched` or `playing`."""
    waited_ms: int
    bot: Level | None
    """After a short wait, a bot of my strength that I may play instead. The search goes on."""
    elsewhere: OtherWish | None
    """If nobody wants my game, what somebody who came before me is waiting for."""
