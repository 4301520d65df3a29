"""Invitations and the Wi-Fi switch. The home network is a mock: every socket is on loopback."""

import socket
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.people import Person
from tilerummy.web.host import addresses

HOME = "192.168.1.20"


@pytest.fixture
def wifi(monkeypatch):
    """Stands a loopback port in for the home address, and notes what was asked for."""
    wifi, listen = SimpleNamespace(asked=[], url=None), addresses.listen

    def listen_on_loopback(host, port):
        wifi.asked.append((host, port))
        listener = listen("127.0.0.1", 0)
        wifi.url = addresses.http_url(*listener.getsockname())
        return listener

    monkeypatch.setattr(addresses, "home_address", lambda: HOME)
    monkeypatch.setattr(addresses, "listen", listen_on_loopback)
    return wifi


def at_this_computer(person):
    host = person()
    del host.http.headers["X-Forwarded-For"]
    return host


def test_the_host_lets_the_wifi_in_and_shuts_it_out_again(server, person, wifi):
    host = at_this_computer(person)
    table = host.create("me", "open")
    closed = host.ask("GET", f"/tables/{table}/invite")
    assert (closed["url"], closed["qr"], closed["wifi"]) == (None, None, "off")

    for _ in range(2):
        host.ask("PUT", "/wifi", {"on": True})
    assert wifi.asked == [(HOME, server.port)]
    invitation = host.ask("GET", f"/tables/{table}/invite")
    assert invitation["url"] == f"http://{HOME}:{server.port}/join/{invitation['code']}"

    with Person(wifi) as guest:
        tab = guest.open(guest.join(invitation["code"]))
        host.ask("PUT", "/wifi", {"on": False})
        with pytest.raises(ConnectionClosed):
            tab.next("nothing")
    assert host.ask("GET", f"/tables/{table}/invite") == closed


@pytest.mark.parametrize("header", [{"X-Forwarded-For": HOME}, {"Host": HOME}])
def test_no_other_device_can_use_the_switch(person, wifi, header):
    other = at_this_computer(person)
    other.http.headers.update(header)
    assert other.refusal("PUT", "/wifi", {"on": True}) == (403, "this-computer-only")
    assert not wifi.asked


def test_with_no_home_network_the_switch_says_so(person, wifi, monkeypatch):
    monkeypatch.setattr(addresses, "home_address", lambda: None)
    assert at_this_computer(person).refusal("PUT", "/wifi", {"on": True}) == (409, "no-network")


@pytest.mark.parametrize("public_url", ["https://rummy.example"])
def test_behind_a_proxy_invitations_use_the_public_address(person, wifi):
    host = at_this_computer(person)
    invitation = host.ask("GET", f"/tables/{host.create('me', 'open')}/invite")
    assert invitation["url"].startswith("https://rummy.example/join/")
    assert invitation["wifi"] == "unavailable"


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
        ({"docker0": "172.17.0.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"vboxnet0": "192.168.56.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"down0": "192.168.0.2", "eth0": "10.1.1.1", "wlan0": HOME}, HOME),
    ],
)
def test_the_home_address_is_that_of_a_real_private_network(monkeypatch, interfaces, expected):
    psutil = SimpleNamespace(
        net_if_stats=lambda: {name: SimpleNamespace(isup=name != "down0") for name in interfaces},
        net_if_addrs=lambda: {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in interfaces.items()
        },
    )
    monkeypatch.setattr(addresses, "psutil", psutil)
    assert addresses.home_address() == expected
