"""uvicorn, set up for this game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import uvicorn
from starlette.types import ASGIApp

from .wire import MAX_FRAME_BYTES, PING_SECONDS, Handshake


def configure(app: ASGIApp, lifespan: Literal["on", "off"] = "on") -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan=lifespan,
        ws=Handshake,
        ws_max_size=MAX_FRAME_BYTES,
        # Messages are small, and a compressor for each socket would cost more than the rest of it.
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        # Addresses hold table ids and invitation codes, so no request is logged.
        access_log=False,
        log_level="warning",
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=3,
    )


class SideListener(uvicorn.Server):
    """Serves an app that is already running on one more address."""

    def __init__(self, app: ASGIApp) -> None:
        super().__init__(configure(app, lifespan="off"))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C belongs to the main listener."""
        yield
