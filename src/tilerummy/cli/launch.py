"""Starting the game: find a port, open the database, say where the game is, and serve it."""

import errno
import json
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from io import StringIO
from pathlib import Path
from typing import NoReturn

import segno
import typer
from platformdirs import user_data_path
from sqlalchemy import URL

from ..extras import MissingExtra
from ..rules.errors import N_, InputError
from ..store.database import NOT_WRITABLE, StoreError, connect
from ..web import metrics
from ..web.host import addresses, server
from ..web.host.network import Network
from ..words import error_message
from .language import catalogue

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
) -> None:
    folder = data or user_data_path("tilerummy", appauthor=False)
    public_url = public_url and _site(public_url)
    with _opening(folder):
        if database is None or port is None:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if port is None:
            listener = _usual_listener(host or LOOPBACK, folder / "port", browser)
        else:
            listener = _listener(host or LOOPBACK, port) or _fail(
                N_("Port {port} is in use. Choose another with --port."), port=port
            )
    with _opening("--database" if database else folder):
        engine = connect(database or URL.create("sqlite", database=str(folder / "games.sqlite")))
    if metrics_at:
        _serve_metrics(*metrics_at)
    address = listener.getsockname()
    network = Network(address[0], address[1], public_url)
    _announce(network)
    if browser:
        # The port already queues connections. A browser in the terminal would block this thread.
        threading.Thread(target=webbrowser.open, args=[network.own_url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(engine, listener, network)


@contextmanager
def _opening(place: object) -> Iterator[None]:
    """End the command with one sentence if the saved games at this place cannot be used."""
    try:
        yield
    except (OSError, InputError, StoreError, MissingExtra) as error:
        if isinstance(error, InputError):
            why = error_message(error, catalogue())
        elif isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EROFS):
            why = _translated(NOT_WRITABLE, path=error.filename)
        else:  # The system's own words. Later lines hold hints and the failed statement.
            why = str(error).partition("\n")[0]
        _fail(N_("The saved games ({place}) cannot be opened: {why}"), place=place, why=why)


def _usual_listener(host: str, memory: Path, browser: bool) -> socket.socket:
    """The same port each time, so that bookmarks and the browser's saved choices still apply."""
    noted = memory.read_text(errors="replace").strip() if memory.exists() else ""
    port = int(noted) if noted.isdecimal() and 0 < int(noted) < 65536 else FIRST_PORT
    # Ask before listening: some systems let loopback share a port with a listener on every address.
    if _game_is_at(port):
        url = addresses.http_url(LOOPBACK, port)
        if not browser:
            _fail(N_("Tile Rummy is already running at {url}. Stop it, or use --port."), url=url)
        _say(N_("Tile Rummy is already running at {url}"), url=url)
        webbrowser.open(url)
        raise typer.Exit
    listener = _listener(host, port) or addresses.listen(host, 0)
    memory.write_text(f"{listener.getsockname()[1]}\n")
    return listener


def _listener(host: str, port: int) -> socket.socket | None:
    """None if the port is taken."""
    try:
        return addresses.listen(host, port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            _fail(N_("Cannot listen on {host}: {why}"), host=host, why=error.strerror)
        return None


def _serve_metrics(host: str, port: int) -> None:
    try:
        metrics.listen(host, port)
    except OSError as error:
        message = N_("The metrics cannot be served at {url}: {why}")
        _fail(message, url=addresses.http_url(host, port), why=error.strerror)


def _game_is_at(port: int) -> bool:
    try:
        with closing(HTTPConnection(LOOPBACK, port, timeout=CONNECT_SECONDS)) as connection:
            connection.connect()
            connection.sock.settimeout(PROBE_SECONDS)
            connection.request("GET", "/healthz")
            return bool(json.loads(connection.getresponse().read(100)) == {"app": "tilerummy"})
    except (OSError, HTTPException, ValueError):
        return False


def _site(url: str) -> str:
    site = url.lower().removesuffix("/")
    if not re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", site):
        _fail(N_("--public-url takes a site with no path, such as https://rummy.example.org."))
    return site


def _announce(network: Network) -> None:
    _say(N_("Tile Rummy is at {url} (Ctrl+C stops it)"), url=network.own_url)
    if shared := network.shared_url:
        _say(N_("On other devices, open {url}"), url=shared)
        _show_qr_code(shared)
    elif addresses.is_everywhere(network.host):
        _say(N_("This computer is not on a home network. Connect to Wi-Fi and try again."))


def _show_qr_code(url: str) -> None:
    """Leave it out if the output's encoding has no block characters, as Windows' cp1253 has not."""
    picture = StringIO()
    segno.make_qr(url).terminal(picture, compact=True)
    with suppress(UnicodeEncodeError):
        picture.getvalue().encode(sys.stdout.encoding)  # The stream itself may put ? for them.
        typer.echo(picture.getvalue())


def _translated(template: str, /, **values: object) -> str:
    return catalogue().gettext(template).format(**values)


def _say(template: str, err: bool = False, **values: object) -> None:
    typer.echo(_translated(template, **values), err=err)


def _fail(template: str, **values: object) -> NoReturn:
    _say(template, err=True, **values)
    raise typer.Exit(1)
