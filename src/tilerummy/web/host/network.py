"""How other devices reach this server, and the switch that lets those on the Wi-Fi in."""

import asyncio
from ipaddress import ip_address
from typing import NamedTuple

from fastapi import Request

from ..guard.refusals import WebRefusal
from ..protocol.tables import WifiStatus
from . import addresses
from .listener import SideListener


class _Wifi(NamedTuple):
    host: str
    listener: SideListener
    serving: asyncio.Task[None]


class Network:
    def __init__(self, host: str, port: int, public_url: str | None = None) -> None:
        """`host` is the numeric address that the server listens on."""
        self.host, self.port, self.public_url = host, port, public_url
        self._wifi: _Wifi | None = None

    @property
    def own_url(self) -> str:
        """For a browser on this computer."""
        loopback = "::1" if ":" in self.host else "127.0.0.1"
        everywhere = addresses.is_everywhere(self.host)
        return addresses.http_url(loopback if everywhere else self.host, self.port)

    @property
    def shared_url(self) -> str | None:
        """For other devices, if they can reach the server at all."""
        if self.public_url:
            return self.public_url
        if addresses.is_everywhere(self.host):
            host = addresses.home_address()
        elif addresses.is_own(self.host):
            host = self._wifi.host if self._wifi else None
        else:
            host = self.host
        return host and addresses.http_url(host, self.port)

    def shared_address(self, request: Request) -> str | None:
        """An address that the asker used, and that is not loopback, is known to work."""
        if self.public_url or addresses.is_own(request.url.hostname or ""):
            return self.shared_url
        return f"{request.url.scheme}://{request.url.netloc}"

    def wifi(self, request: Request) -> WifiStatus:
        # Behind a proxy every request comes from loopback, whoever sent it.
        proxied = self.public_url or "x-forwarded-for" in request.headers
        asker = request.client.host if request.client else ""
        at_home = addresses.is_own(asker) and addresses.is_own(request.url.hostname or "")
        if proxied or not at_home or not ip_address(self.host).is_loopback:
            return "unavailable"
        return "on" if self._wifi else "off"

    async def switch_wifi(self, request: Request, on: bool) -> None:
        if self.wifi(request) == "unavailable":
            raise WebRefusal("this-computer-only")
        if not on:
            await self.close()
        elif not self._wifi:
            host = addresses.home_address()
            if host is None:
                raise WebRefusal("no-network")
            try:
                socket = addresses.listen(host, self.port)
            except OSError as error:
                raise WebRefusal("port-taken", port=self.port) from error
            listener = SideListener(request.app)
            self._wifi = _Wifi(host, listener, asyncio.create_task(listener.serve([socket])))

    async def close(self) -> None:
        """Stop listening on the Wi-Fi, and close the connections that came over it."""
        if wifi := self._wifi:
            self._wifi = None
            wifi.listener.should_exit = True
            await wifi.serving
