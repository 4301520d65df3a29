"""The server's only connections to the outside. Tests replace this with a way to their stand-in."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aiohttp import BaseConnector


def connector() -> "BaseConnector":
    from aiohttp import TCPConnector

    # The sender limits each service by itself. One limit for all would let a silent one use it up.
    return TCPConnector(limit=0)
