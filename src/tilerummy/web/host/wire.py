"""A *wire* is an open WebSocket that its route has taken over from uvicorn.

Under ASGI a socket keeps its request, a task and the frames of every middleware for as long as it
is open: some two hundred objects, which each full garbage collection has to visit. A wire keeps
none of them. Its route checks who is asking, says who is to get its messages, and returns.
"""

import asyncio
import logging
from typing import Any, Protocol, cast

from starlette.websockets import WebSocket
from uvicorn import Config
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets import protocol as framing
from websockets.frames import DATA_OPCODES, CloseCode, Frame

logger = logging.getLogger(__name__)

# A longer message is not even read: the socket closes with code 1009.
MAX_FRAME_BYTES = 65_536
# A socket that has sent nothing between one ping and the next is closed. So a phone that has
# dropped off shows as absent within twice this time.
PING_SECONDS = 10
# How far behind a socket may fall. After that it is closed, and reconnects to a fresh state.
MAX_UNSENT_MESSAGES = 512

_EXTENSION = "tilerummy.wire"
_FRAMING_LOG = logging.getLogger("uvicorn.error")


class Receiver(Protocol):
    async def receive(self, data: bytes) -> None:
        """Given each message in turn, once it is done with the last. It is not cancelled."""

    def close(self) -> None:
        """Called once, after the last message, when the socket has closed for whatever reason."""


async def accept(socket: WebSocket) -> "Wire":
    """Accept a socket and take it over. The route must then `start` the wire or `close` it."""
    await socket.accept()
    wire: Wire = socket.scope["extensions"].pop(_EXTENSION)()
    return wire


class Wire(asyncio.Protocol):
    """`websockets` makes and reads the frames. Nothing here waits, so nobody holds up another."""

    def __init__(self, transport: asyncio.Transport, server: ServerState) -> None:
        self._transport, self._server = transport, server
        self._loop = asyncio.get_running_loop()
        self._framing = framing.Protocol(
            framing.Side.SERVER, max_size=MAX_FRAME_BYTES, logger=_FRAMING_LOG
        )
        self._receiver: Receiver | None = None
        self._inbox: list[bytes] = []
        self._fragments = bytearray()
        self._delivering = False
        self.is_open = self._heard = True
        self._unsent: int | None = None
        """How many messages have been sent since the transport's buffer filled, if it is full."""
        self._timer = self._loop.call_later(PING_SECONDS, self._ping)
        server.connections.add(self)  # type: ignore[arg-type]

    def start(self, receiver: Receiver) -> None:
        """Messages that came before this have been kept for it."""
        self._receiver = receiver
        self._deliver_soon()

    def send(self, text: bytes) -> None:
        """Send UTF-8 as a text message, unless the socket has closed."""
        if not self.is_open:
            return
        self._framing.send_text(text)
        self._flush()
        if self._unsent is not None:
            self._unsent += 1
            if self._unsent > MAX_UNSENT_MESSAGES:
                self._drop()

    def close(self, code: int) -> None:
        """Messages that have yet to be delivered are dropped."""
        self._inbox.clear()
        if self.is_open:
            self._framing.send_close(code)
            self._flush()
            self._end()
            # Closing with its data unread would reset the connection, and might lose our code.
            self._transport.resume_reading()

    def _flush(self) -> None:
        self._transport.write(b"".join(self._framing.data_to_send()))

    def _end(self) -> None:
        """No more messages go either way."""
        self.is_open = False
        self._deliver_soon()

    def _drop(self) -> None:
        self._inbox.clear()
        self._end()
        self._transport.abort()

    def _ping(self) -> None:
        if not self._heard:
            self._drop()
            return
        self._heard = False
        self._timer = self._loop.call_later(PING_SECONDS, self._ping)
        if self.is_open:
            self._framing.send_ping(b"")
            self._flush()

    def _deliver_soon(self) -> None:
        if self._receiver and not self._delivering and (self._inbox or not self.is_open):
            self._delivering = True
            task = self._loop.create_task(self._deliver(self._receiver))
            self._server.tasks.add(task)  # A server that is stopping waits for these.
            task.add_done_callback(self._server.tasks.discard)

    async def _deliver(self, receiver: Receiver) -> None:
        while self._inbox:
            try:
                await receiver.receive(self._inbox.pop(0))
            except Exception:
                logger.exception("A socket's message could not be answered.")
                self.close(CloseCode.INTERNAL_ERROR)
            if self._inbox:  # Or else a flood of quick messages would own the event loop.
                await asyncio.sleep(0)
        self._delivering = False
        if self.is_open:
            self._transport.resume_reading()
        else:
            self._receiver = None
            receiver.close()

    # What the transport calls.

    def data_received(self, data: bytes) -> None:
        self._framing.receive_data(data)
        frames = cast(list[Frame], self._framing.events_received())
        if self.is_open:
            self._heard = True
            for frame in frames:
                if frame.opcode in DATA_OPCODES:
                    self._fragments += frame.data
                    if frame.fin:
                        self._inbox.append(bytes(self._fragments))
                        self._fragments.clear()
        if replies := self._framing.data_to_send():  # To a ping, a close or a broken frame.
            if self._unsent is None:  # One who pings and never reads must not fill our memory.
                self._transport.write(b"".join(replies))
            if framing.SEND_EOF in replies:
                self._end()
                self._transport.close()
                return
        if self._inbox and (self._delivering or not self._receiver):
            self._transport.pause_reading()  # Until it has been answered.
        self._deliver_soon()

    def pause_writing(self) -> None:
        self._unsent = 0

    def resume_writing(self) -> None:
        self._unsent = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self._timer.cancel()
        _untie(self._framing)
        self._end()

    # What uvicorn calls, as it stops.

    def retire(self, within: float) -> None:
        """A socket has no way to be asked to move on."""

    def shutdown(self) -> None:
        self.close(CloseCode.SERVICE_RESTART)
        self._transport.close()


class Handshake(WebSocketsSansIOProtocol):
    """uvicorn's own WebSocket, which also lets a route take it over as a `Wire`."""

    def __init__(self, config: Config, server_state: ServerState, app_state: dict[str, Any]):
        super().__init__(config, server_state, app_state)
        self._server_state = server_state

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = self._hand_over  # type: ignore[assignment]
        await super().run_asgi()

    def _hand_over(self) -> Wire:
        if self.transport.is_closing():
            raise ClientDisconnected
        self.stop_keepalive()
        self.connections.discard(self)
        _untie(self.conn)
        # uvicorn closes its transport when the route returns.
        transport, self.transport = self.transport, _Gone()
        wire = Wire(transport, self._server_state)
        transport.set_protocol(wire)
        transport.resume_reading()
        return wire


class _Gone(asyncio.Transport):
    def close(self) -> None:
        pass


def _untie(used: framing.Protocol) -> None:
    """Its parser refers back to it, and only the garbage collector would free the two."""
    used.parser.close()
    used.parser_exc = None
