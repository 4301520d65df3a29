"""A server's side of WebSocket frames (RFC 6455), with next to nothing kept between two."""

from collections.abc import Iterator

from websockets.exceptions import ProtocolError
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.streams import StreamReader

# A longer message is not even read: the socket closes with code 1009.
MAX_FRAME_BYTES = 65_536
# More frames than this in one read are a flood, and the socket closes with code 1008. Pings and
# fragments count toward no other limit, and every table waits while they are parsed.
MAX_FRAMES_AT_ONCE = 1000
_WHOLE = 0x80


class FloodError(Exception):
    """More than `MAX_FRAMES_AT_ONCE` came together."""


def frame(opcode: Opcode, data: bytes) -> bytes:
    """`Frame.serialize` gives the same, but takes ten times as long."""
    size, first = len(data), _WHOLE | opcode
    if size < 126:
        return b"%c%c%b" % (first, size, data)
    mark, width = (126, 2) if size < 2**16 else (127, 8)
    return b"%c%c%b%b" % (first, mark, size.to_bytes(width), data)


class FrameReader:
    """`websockets` parses each frame, but its own `Protocol` is ten objects, in a cycle."""

    def __init__(self) -> None:
        self._unread = b""
        self._fragments: bytearray | None = None
        """Of a message that has yet to end."""
        self._is_text = False
        """Whether the latest message began as text, which must be UTF-8."""

    def read(self, data: bytes) -> Iterator[tuple[Opcode, bytes]]:
        """Each control frame and each whole message that these bytes complete.

        A binary message is given as text too. Raises `ProtocolError`, `PayloadTooBig`,
        `UnicodeDecodeError` or `FloodError`, after which nothing more can be read.
        """
        stream, frames = StreamReader(), 0
        stream.feed_data(data := self._unread + data)
        while (left := len(stream.buffer)) and (found := self._next_frame(stream)):
            if (frames := frames + 1) > MAX_FRAMES_AT_ONCE:
                raise FloodError
            if found.opcode not in DATA_OPCODES:
                yield found.opcode, bytes(found.data)
            elif (message := self._message_ended_by(found)) is not None:
                yield Opcode.TEXT, message
        self._unread = data[len(data) - left :]

    def _message_ended_by(self, found: Frame) -> bytes | None:
        """None if more fragments are to come."""
        if (found.opcode is Opcode.CONT) != (self._fragments is not None):
            raise ProtocolError("A fragment is out of its place.")
        if self._fragments is None:
            self._fragments, self._is_text = bytearray(), found.opcode is Opcode.TEXT
        self._fragments += found.data
        if not found.fin:
            return None
        message, self._fragments = bytes(self._fragments), None
        if self._is_text:
            message.decode()
        return message

    def _next_frame(self, stream: StreamReader) -> Frame | None:
        """None if it has not all arrived."""
        most = MAX_FRAME_BYTES - len(self._fragments or b"")
        try:
            next(Frame.parse(stream.read_exact, mask=True, max_size=most))
        except StopIteration as parsed:
            found: Frame = parsed.value
            return found
        return None
