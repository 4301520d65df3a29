"""Connecting to SQLite or PostgreSQL, and bringing the schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from ..extras import needs_extra
from .schema import REVISION, metadata, version

# How long a write waits for another's lock before it is refused. A player is waiting too.
LOCK_SECONDS = 3
_MIGRATION_LOCK = 0x52554D4D59
_POSTGRES = {
    "connect_timeout": 5,
    # A peer that vanishes is noticed in seconds; the system's default is two hours.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


class StoreError(Exception):
    """The database cannot be opened, read or written. The message never holds a password."""


def connect(address: str | URL) -> Engine:
    """The database at a `sqlite:///FILE` or `postgresql://` address, migrated and ready."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgresql", "postgres"):
        engine = _postgres(url)
    elif url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        engine = _sqlite(url)
    else:
        raise StoreError("Give the database as sqlite:///FILE or postgresql://USER@HOST/NAME.")
    migrate(engine)
    return engine


@contextmanager
def reading(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        raise StoreError(str(error.orig).strip()) from error


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction, on the disk by the time that the block ends."""
    with reading(engine) as connection, connection.begin():
        if engine.name == "sqlite":
            # A plain BEGIN that later needs the write lock can fail without waiting for it.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def migrate(engine: Engine) -> None:
    with writing(engine) as connection:
        if engine.name == "postgresql":  # Several processes may start at once.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        # Alembic takes a fifth of the start-up to import, so only an old database waits for it.
        if not inspect(connection).has_table(version.name):
            metadata.create_all(connection, checkfirst=False)
            connection.execute(version.insert().values(version_num=REVISION))
        elif connection.scalar(version.select()) != REVISION:
            run_migrations(connection)


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    folder = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise StoreError(f"It was made by a newer Tile Rummy. ({error})") from error


def _sqlite(url: URL) -> Engine:
    engine = create_engine(url, connect_args={"timeout": LOCK_SECONDS, "isolation_level": None})

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        # On macOS, only fullfsync makes the drive write out its own cache.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres(url: URL) -> Engine:
    # A process that freezes in mid-transaction must not hold its tables for good.
    timeouts = f"-c lock_timeout={LOCK_SECONDS}s -c idle_in_transaction_session_timeout=10s"
    url = url.set(drivername="postgresql+psycopg").update_query_dict(
        {name: str(value) for name, value in _POSTGRES.items() if name not in url.query}
        | {"options": f"{timeouts} {url.query.get('options', '')}"}
    )
    with needs_extra("postgres"):
        return create_engine(url)
