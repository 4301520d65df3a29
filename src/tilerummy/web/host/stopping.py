"""Ending the process, at SIGTERM or Ctrl+C, within a known time.

uvicorn closes the port, closes each socket with code 1012, and lets requests finish. The app's
lifespan then waits for the commit that is under way. A browser whose command had no answer sends
it again to the next process, which knows it by its id.
"""

import logging
import os
import socket
import threading
from types import FrameType
from typing import NoReturn

import uvicorn

from ...solver import precompile
from ..readiness import Readiness

logger = logging.getLogger(__name__)

# Docker kills a container 10 seconds after asking it to stop.
STOP_SECONDS = 8


class StoppingServer(uvicorn.Server):
    """Its `run` does not return: the process ends with it."""

    def __init__(self, config: uvicorn.Config, readiness: Readiness) -> None:
        super().__init__(config)
        self._readiness = readiness

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._readiness.stopping = True
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        threading.Timer(STOP_SECONDS, _give_up).start()
        await super().shutdown(sockets)
        _exit(0)


def _give_up() -> None:
    """As safe as a crash: nobody is told of a move before it is committed."""
    logger.error("Stopped after %d s with work unfinished. Is the database away?", STOP_SECONDS)
    _exit(1)


def _exit(status: int) -> NoReturn:
    """Python's own exit would wait for every thread, such as a bot's that nobody will hear."""
    precompile.stop()
    os._exit(status)
