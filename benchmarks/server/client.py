"""A WebSocket client that costs a small part of what the server does, for Linux.

Each message comes with the time at which the kernel received it. So however long the client
pauses, or waits for a core, none of that is counted as the server's.
"""

import asyncio
import socket
import struct
import time

from tests.support.people import new_address
from tilerummy.web.players import COOKIE

SO_TIMESTAMPNS = 35  # The `socket` module has no name for it.
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_TIME = struct.Struct("ll")
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    "Cookie: {cookie}\r\nX-Forwarded-For: {address}\r\n\r\n"
)


class Socket:
    """`hear` is given each message as bytes, and the Unix time at which it arrived."""

    def __init__(self, hear):
        self._hear, self._unread, self._upgraded = hear, b"", False
        self._loop = asyncio.get_running_loop()
        self._greeted = self._loop.create_future()
        self._socket = socket.socket()
        self.lost = False
        """Whether the server has closed it."""

    async def open(self, port, path, secret):
        """Returns with the first message. It says that it comes from an address of its own."""
        self._socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.connect(("127.0.0.1", port))
        request = _HANDSHAKE.format(path=path, cookie=f"{COOKIE}={secret}", address=new_address())
        self._socket.sendall(request.encode())
        self._loop.add_reader(self._socket, self._read)
        await asyncio.wait_for(self._greeted, 120)
        return self

    def send(self, message, opcode=TEXT):
        """Returns the Unix time at which it was sent."""
        size = len(message)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        frame = bytes([0x80 | opcode]) + length + bytes(4) + message  # A mask of zeros.
        sent = time.time()
        self._socket.sendall(frame)
        return sent

    def close(self):
        if self._socket.fileno() >= 0:
            self._loop.remove_reader(self._socket)
            self._socket.close()

    def _read(self):
        data, stamps, _, _ = self._socket.recvmsg(65_536, socket.CMSG_SPACE(_TIME.size))
        if not data:
            self.lost = True
            return self.close()
        # The kernel begins to stamp a moment after it is first asked to.
        seconds, nanoseconds = _TIME.unpack(stamps[0][2]) if stamps else (time.time(), 0)
        data = self._unread + data
        if not self._upgraded:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self._upgraded = True
        self._unread = self._take_frames(data, seconds + nanoseconds / 1e9)
        return None

    def _take_frames(self, data, arrived):
        """Returns what is left over."""
        while len(data) >= 2:
            size, start = data[1], {126: 4, 127: 10}.get(data[1], 2)
            end = start + (size if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            opcode, message, data = data[0] & 15, data[start:end], data[end:]
            if opcode == PING:
                self.send(message, PONG)
            elif opcode == TEXT:
                self._hear(message, arrived)
                if not self._greeted.done():
                    self._greeted.set_result(None)
        return data
