"""Starting the game: find a port, open the database, say where the game is, and serve it."""

import errno
import json
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from io import StringIO
from pathlib import Path
from typing import NoReturn

import segno
import typer

from ..rules.errors import N_
from ..store.database import connect
from ..web import metrics
from ..web.host import addresses, server
from ..web.host.network import Network
from .saved_games import data_folder, database_address, opening, site_address
from .speech import fail, say

LOOPBACK = "127.0.0.1"
FIRST_PORT = 8642
# A game that is itself just starting takes a moment to answer.
PROBE_SECONDS = 3
# An open port on loopback connects at once, but Windows is slow to report a closed one.
CONNECT_SECONDS = 0.25


def launch(
    data: Path | None,
    *,
    browser: bool = False,
    host: str | None = None,
    port: int | None = None,
    database: str | None = None,
    public_url: str | None = None,
    metrics_at: tuple[str, int] | None = None,
    members_only: bool = False,
) -> None:
    folder = data_folder(data)
    public_url = public_url and site_address(public_url)
    with opening(folder):
        if database is None or port is None:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if port is None:
            listener = _usual_listener(host or LOOPBACK, folder / "port", browser)
        else:
            if browser and _game_is_at(port):
                _open_running_game(port)
            listener = _listener(host or LOOPBACK, port) or fail(
                N_("Port {port} is in use. Choose another with --port."), port=port
            )
    with opening("--database" if database else folder):
        engine = connect(database_address(folder, database))
    if metrics_at:
        _serve_metrics(*metrics_at)
    address = listener.getsockname()
    network = Network(address[0], address[1], public_url)
    _announce(network)
    if members_only:
        say(N_("It is for members only. For the link to join, run: rummy admin link"))
    if browser:
        # The port already queues connections. A browser in the terminal would block this thread.
        threading.Thread(target=webbrowser.open, args=[network.own_url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(engine, listener, network, members_only)


def _usual_listener(host: str, memory: Path, browser: bool) -> socket.socket:
    """The same port each time, so that bookmarks and the browser's saved choices still apply."""
    noted = memory.read_text(errors="replace").strip() if memory.exists() else ""
    port = int(noted) if noted.isdecimal() and 0 < int(noted) < 65536 else FIRST_PORT
    # Ask before listening: some systems let loopback share a port with a listener on every address.
    if _game_is_at(port):
        if browser:
            _open_running_game(port)
        url = addresses.http_url(LOOPBACK, port)
        fail(N_("Tile Rummy is already running at {url}. Stop it, or use --port."), url=url)
    listener = _listener(host, port) or addresses.listen(host, 0)
    memory.write_text(f"{listener.getsockname()[1]}\n")
    return listener


def _open_running_game(port: int) -> NoReturn:
    url = addresses.http_url(LOOPBACK, port)
    say(N_("Tile Rummy is already running at {url}"), url=url)
    webbrowser.open(url)
    raise typer.Exit


def _listener(host: str, port: int) -> socket.socket | None:
    """None if the port is taken."""
    try:
        return addresses.listen(host, port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            fail(N_("Cannot listen on {host}: {why}"), host=host, why=error.strerror)
        return None


def _serve_metrics(host: str, port: int) -> None:
    try:
        metrics.listen(host, port)
    except OSError as error:
        message = N_("The metrics cannot be served at {url}: {why}")
        fail(message, url=addresses.http_url(host, port), why=error.strerror)


def _game_is_at(port: int) -> bool:
    try:
        with closing(HTTPConnection(LOOPBACK, port, timeout=CONNECT_SECONDS)) as connection:
            connection.connect()
            connection.sock.settimeout(PROBE_SECONDS)
            connection.request("GET", "/healthz")
            return bool(json.loads(connection.getresponse().read(100)) == {"app": "tilerummy"})
    except (OSError, HTTPException, ValueError):
        return False


def announce_loading() -> None:
    say(N_("Loading the solver and the bots. The first time can take a minute or two."), err=True)


def _announce(network: Network) -> None:
    say(N_("Tile Rummy is at {url} (Ctrl+C stops it)"), url=network.own_url)
    if shared := network.shared_url:
        say(N_("On other devices, open {url}"), url=shared)
        _show_qr_code(shared)
    elif addresses.is_everywhere(network.host):
        say(N_("This computer is not on a home network. Connect to Wi-Fi and try again."))


def _show_qr_code(url: str) -> None:
    """Leave it out if the output's encoding has no block characters, as Windows' cp1253 has not."""
    picture = StringIO()
    segno.make_qr(url).terminal(picture, compact=True)
    with suppress(UnicodeEncodeError):
        picture.getvalue().encode(sys.stdout.encoding)  # The stream itself may put ? for them.
        typer.echo(picture.getvalue())
