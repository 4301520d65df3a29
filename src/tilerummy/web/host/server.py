"""Running the server process."""

import logging
import socket
import sys
import threading
import warnings

from pydantic.warnings import UnsupportedFieldAttributeWarning
from sqlalchemy import Engine

from ... import bots, solver
from ...store.store import Store
from ...words import LANGUAGES, words
from ..app import create_app
from ..socket.visit import MAX_SOCKETS
from .collector import calm_collector, freeze_loaded_code
from .listener import configure
from .network import Network
from .stopping import StoppingServer

# Loading Numba holds the interpreter, so the first page goes first.
WARM_UP_AFTER_SECONDS = 1.5


def run(
    engine: Engine, listener: socket.socket, network: Network, members_only: bool = False
) -> None:
    """Serve until Ctrl+C or SIGTERM, which ends the process."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # FastAPI silences this one with `catch_warnings`, which Numba's thread undoes as it compiles.
    warnings.simplefilter("ignore", UnsupportedFieldAttributeWarning)
    allow_open_files()
    # A thinking bot must hand the interpreter back sooner than the usual 5 ms: one move takes
    # the event loop and the database's thread many turns with it.
    sys.setswitchinterval(0.0005)
    app = create_app(Store(engine), network, members_only)
    calm_collector()
    warming = threading.Timer(WARM_UP_AFTER_SECONDS, _warm_up)
    warming.daemon = True
    warming.start()
    StoppingServer(configure(app), app.state.services.readiness).run([listener])


def _warm_up() -> None:
    """On a new install, this waits for the child processes that compile the kernels."""
    for language in LANGUAGES:
        words(language)
    solver.warm_up()
    bots.warm_up()
    freeze_loaded_code()


def allow_open_files(wanted: int = 2 * MAX_SOCKETS) -> None:
    """Each socket is a file, and a shell often allows only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
