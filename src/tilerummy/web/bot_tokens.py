"""An outside bot's token. Only a bot's own socket and a table's look at it."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from fastapi.requests import HTTPConnection

from ..outside.refusals import BotRefusal
from ..profiles.directory import Session
from ..profiles.refusals import ProfileRefusal
from ..store.outside_bots import is_outside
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


@asynccontextmanager
async def bot_session(socket: HTTPConnection) -> AsyncIterator[Session]:
    device = bot_device(socket)
    if device is None:
        raise BotRefusal("bad-token")
    async with services(socket).directory.session(device) as session:
        if not is_outside(session.player):
            raise BotRefusal("bad-token")
        try:
            yield session
        except ProfileRefusal as signed_out:
            raise BotRefusal("bad-token") from signed_out


def table_session(socket: HTTPConnection) -> AbstractAsyncContextManager[Session]:
    """Of the bot whose token a table's socket bears, or else of its cookie's player."""
    if bot_device(socket):
        return bot_session(socket)
    return services(socket).directory.session(device_id(socket))
