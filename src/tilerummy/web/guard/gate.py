"""Keeps out banned devices and, on a server for members only, everybody else too.

It stands before every route and socket, so a new one is closed to them unless it is named here.
"""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...admin.access import Access
from ...admin.refusals import AccessRefusal
from ...outside.refusals import BotRefusal
from ...store.database import StoreError
from ...words import words
from ..bot_tokens import bot_device
from ..players import device_id, has_cookie
from ..preferences import language
from ..protocol.socket import Refused
from ..socket.visit import CLOSE_CODES
from .limits import client
from .middleware import REQUESTS
from .refusals import refuse, worded

OPEN_TO_ALL = {
    ("GET", "/healthz"),
    ("HEAD", "/healthz"),
    ("GET", "/readyz"),
    ("HEAD", "/readyz"),
    ("GET", "/privacy"),
    ("POST", "/api/preferences"),
    ("GET", "/api/profile/download"),
    ("DELETE", "/api/profile"),
}
"""And the files under /static."""
WAYS_IN = {
    ("GET", "/door"),
    ("POST", "/api/membership"),
    ("POST", "/api/sign-in/preview"),
    ("POST", "/api/sign-in"),
    ("POST", "/api/passkeys/challenge"),
}
"""Open to those who are no members, but not to a banned device."""

_BOTS = re.compile("/api/(bot|tables/[^/]+)/socket")

BarredPage = Callable[[Request], Response]


class Gate:
    def __init__(self, app: ASGIApp, access: Access, barred_page: BarredPage) -> None:
        self._app, self._access, self._barred_page = app, access, barred_page

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await self._socket(scope, receive, send)
        app = self._app
        if scope["type"] == "http" and (self._access.members_only or self._access.banned):
            request = Request(scope)
            try:
                await self._require_entry(request)
            except (AccessRefusal, StoreError) as error:
                app = await self._answer(request, error)
        return await app(scope, receive, send)

    async def _require_entry(self, request: Request) -> None:
        path = request.scope["path"]
        if path.startswith("/static/") or (request.method, path) in OPEN_TO_ALL:
            return
        device = _device(request)
        if (request.method, path) not in WAYS_IN or device in self._access.banned:
            await self._require(request, device)

    async def _require(self, connection: HTTPConnection, device: str | None) -> None:
        if device and self._access.needs_lookup(device):
            REQUESTS.take(client(connection))
        await self._access.require(device)

    async def _require_socket(self, connection: HTTPConnection, device: str | None) -> None:
        """A mistyped or replaced token is no member's either, but no link to join would help."""
        try:
            await self._require(connection, device)
        except AccessRefusal as refusal:
            token = bot_device(connection) if refusal.code == "members-only" else None
            if token and token == device and not await self._access.is_bot(token):
                raise BotRefusal("bad-token") from None
            raise

    async def _answer(self, request: Request, error: Exception) -> Response:
        """A page stands in at the address asked for, which a reload opens once one is in."""
        wants_page = "text/html" in request.headers.get("accept", "") and request.method == "GET"
        if wants_page and isinstance(error, AccessRefusal):
            return await asyncio.to_thread(self._barred_page, request)
        return await refuse(request, error)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        device = _device(connection)
        try:
            await self._require_socket(connection, device)
        except (AccessRefusal, BotRefusal, StoreError) as error:
            await _turn_away(connection, send, error)
            return
        await self._app(scope, receive, send)
        # From here `Access` knows the socket by its session. A ban may have come just before that.
        if device:
            with suppress(StoreError):
                await self._access.end_sessions_if_barred(device)


def _device(connection: HTTPConnection) -> str | None:
    """The one that the route will take the asker for."""
    takes_bots = connection.scope["type"] == "websocket" and _BOTS.fullmatch(
        connection.scope["path"]
    )
    if takes_bots and (token := bot_device(connection)):
        return token
    return device_id(connection) if has_cookie(connection) else None


async def _turn_away(connection: HTTPConnection, send: Send, why: Exception) -> None:
    """A browser cannot read why a socket was not accepted, so it is accepted and then told."""
    code, message = worded(why, words(language(connection)))
    refused = Refused(id=None, code=code, message=message, problems=[])
    # The other side may have gone, which uvicorn reports as one of these.
    with suppress(OSError, RuntimeError):
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": refused.model_dump_json()})
        await send({"type": "websocket.close", "code": CLOSE_CODES[code]})
