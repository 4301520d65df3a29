"""An outside bot's token. Only a bot's own socket and a table's look at it."""

from fastapi.requests import HTTPConnection

from ..outside.refusals import BotRefusal
from ..profiles.directory import Session
from ..profiles.refusals import ProfileRefusal
from ..store.outside_bots import is_outside
from ..tables.refusals import Refusal
from .players import derived_secret, device_id, hashed
from .services import services

# With this a token is longer than a cookie, so it can never be used as one.
PREFIX = "rummybot_"


def new_token(owner: HTTPConnection, purpose: str) -> str:
    """The same each time for one device and purpose, so a request for it can be sent again."""
    return PREFIX + derived_secret(owner, f"bot token/{purpose}")


def bot_device(connection: HTTPConnection) -> str | None:
    """The hash of the token that a request bears, if it bears one."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    # A proxy may ask for a bearer token of its own, and pass it on.
    is_ours = scheme.lower() == "bearer" and token.strip().startswith(PREFIX)
    return hashed(token.strip()) if is_ours else None


async def open_session(socket: HTTPConnection, for_bots: bool) -> Session:
    """Of the bot whose token a socket bears, if `for_bots`, or else of its cookie's player."""
    directory, token = services(socket).directory, bot_device(socket) if for_bots else None
    session = await directory.open_session(token or device_id(socket))
    if token and not is_outside(session.player):
        directory.close_session(session)
        raise BotRefusal("bad-token")
    return session


def why_ended(session: Session) -> Refusal | None:
    """A bot is not signed out, as a device is. Its token has been replaced."""
    why = session.ended
    replaced = is_outside(session.player) and isinstance(why, ProfileRefusal)
    return BotRefusal("bad-token") if replaced else why
