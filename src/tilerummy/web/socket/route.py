"""The socket of a table: opening it, and sending so that a slow reader holds up nobody."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ...profiles.directory import Session
from ...rules.errors import excerpt
from ...tables.events import Output
from ...tables.room import Room
from ...words import words
from ..bot_tokens import table_session
from ..guard.limits import Quota, client
from ..guard.middleware import REQUESTS
from ..guard.refusals import EXPECTED, worded
from ..preferences import language
from ..protocol.socket import Refused
from ..services import services
from .connection import Connection

logger = logging.getLogger(__name__)
router = APIRouter()

MAX_SOCKETS = 5000
ALL_SOCKETS = Quota("too-many-sockets", MAX_SOCKETS)
SOCKETS_OF_A_CLIENT = Quota("too-many-sockets", 100)
# How far behind a socket may fall. After that it is closed, and reconnects to a fresh state.
MAX_UNSENT_MESSAGES = 512

TABLE_IS_GONE = 4404
_CLOSE_CODES = {
    "no-table": TABLE_IS_GONE,
    "damaged": TABLE_IS_GONE,
    "signed-out": TABLE_IS_GONE,
    "bad-token": TABLE_IS_GONE,
    "replaced": TABLE_IS_GONE,
    "malformed": TABLE_IS_GONE,
    "not-saved": 4503,
    "server-fault": 4503,
}
_TRY_LATER = 4429


class SendQueue:
    """Messages that wait for one socket. `put` never waits."""

    def __init__(self) -> None:
        self.overflowed = asyncio.get_running_loop().create_future()
        self._waiting = asyncio.Queue[str]()

    def put(self, message: Output) -> None:
        if self.overflowed.done():
            return
        self._waiting.put_nowait(message.model_dump_json())
        if self._waiting.qsize() > MAX_UNSENT_MESSAGES:
            self.overflowed.set_result(None)

    async def deliver(self, socket: WebSocket) -> None:
        # Starlette raises RuntimeError if uvicorn has closed the socket for an oversized frame.
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(await self._waiting.get())


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    async with accepted(socket):
        REQUESTS.take(client(socket))
        with ALL_SOCKETS.taken(), SOCKETS_OF_A_CLIENT.taken(client(socket)):
            await _serve(socket, table_id)


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[None]:
    """Open a socket. Any error within closes it, after a `Refused` that says why."""
    await socket.accept()
    try:
        yield
    except Exception as error:
        code, message = worded(error, words(language(socket)))
        if not isinstance(error, EXPECTED):
            logger.exception("The socket %s failed.", excerpt(socket.url.path))
        with suppress(WebSocketDisconnect):
            refused = Refused(id=None, code=code, message=message, problems=[])
            await socket.send_text(refused.model_dump_json())
            await socket.close(_CLOSE_CODES.get(code, _TRY_LATER))


async def _serve(socket: WebSocket, table_id: str) -> None:
    room = await services(socket).rooms.room(table_id)
    async with table_session(socket) as session:
        await _converse(socket, room, session)


async def _converse(socket: WebSocket, room: Room, session: Session) -> None:
    queue = SendQueue()
    connection = Connection(socket, session.player, room, queue.put)
    room.enter(connection)
    reading = asyncio.create_task(_read(socket, connection))
    sending = asyncio.create_task(queue.deliver(socket))
    try:
        ends: list[asyncio.Future[Any]] = [
            reading,
            sending,
            queue.overflowed,
            connection.turned_away,
            session.ended,
        ]
        for ended in (await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED))[0]:
            if why := ended.result():
                raise why
    finally:
        reading.cancel()
        sending.cancel()
        connection.close()
        room.leave(connection)


async def _read(socket: WebSocket, connection: Connection) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        await connection.receive((frame.get("text") or "").encode() or frame.get("bytes") or b"")
        # `receive` does not yield while frames are queued, so a flood would own the loop.
        await asyncio.sleep(0)
