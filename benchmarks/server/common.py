"""What the server's benchmarks share."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import select
from websockets.asyncio.client import connect

from tests.support.databases import POSTGRES, empty_database
from tests.support.people import new_address
from tests.support.server import secret_of
from tilerummy.store import database
from tilerummy.store.schema import entries
from tilerummy.web.players import COOKIE


@contextmanager
def scratch(postgres):
    """A temporary folder, and the address and engine of an empty database."""
    if postgres and not POSTGRES:
        raise SystemExit("Set TILERUMMY_TEST_POSTGRES to a server on which to make a database.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with empty_database("postgresql" if postgres else "sqlite", folder) as address:
            engine = database.connect(address)
            yield folder, address, engine
            engine.dispose()


def open_socket(server, table, person):
    """Each socket says that it comes from an address of its own, as behind a proxy."""
    return connect(
        f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket",
        additional_headers={
            "Cookie": f"{COOKIE}={secret_of(person)}",
            "X-Forwarded-For": new_address(),
        },
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    )


def saved_entries(engine):
    """Every (table, revision, body), in order."""
    with engine.connect() as connection:
        return connection.execute(select(entries).order_by(*entries.primary_key)).all()


def print_table(rows):
    print("| Measure | Result |\n|---|---|")
    for name, value in rows.items():
        print(f"| {name} | {value} |")
