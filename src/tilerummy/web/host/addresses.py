"""Addresses of this computer."""

import socket
from ipaddress import ip_address, ip_network

import psutil

# In the order in which home routers are likely to use them.
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("br-", "bridge", "docker", "tap", "tun", "utun", "vbox", "veth", "vir", "vm", "wg")


def home_address() -> str | None:
    """This computer's address on the home network, from the list of its interfaces."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), rank, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        for rank, network in enumerate(_HOME_NETWORKS)
        if name in up and each.family == socket.AF_INET and ip_address(each.address) in network
    ]
    return min(found)[2] if found else None


def is_own(host: str) -> bool:
    """Whether a name or address means "this computer" to whoever uses it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    """Raises `OSError` if the port is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Connections inherit this. Without it, asyncio's own loop lets small messages wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_everywhere(host: str) -> bool:
    """Whether listening on this numeric address means listening on all of them."""
    return ip_address(host).is_unspecified
