"""Opening a database: mistyped addresses, databases that will not do, and two opens at once."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import psycopg
import pytest
from sqlalchemy import make_url

from tests.support.databases import POSTGRES, empty_database, needs_postgres
from tilerummy.store import database
from tilerummy.store.address import AddressError, read_address
from tilerummy.store.database import StoreError, UnusableDatabase, connect, writing


def open_file(path):
    connect(f"sqlite:///{path}").dispose()


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("games.db", "sqlite:///FILE"),
        ("C:\\games\\x.db", "sqlite:///FILE"),
        ("sqlite:x.db", "sqlite:///FILE"),
        ("host=127.0.0.1 password=hunter2", "sqlite:///FILE"),
        ("postgresq://me:hunter2@127.0.0.1/games", "sqlite:///FILE"),
        ("sqlite://host/x.db", "three slashes"),
        ("sqlite://x.db", "three slashes"),
        ("sqlite://me:hunter2@/x.db", "three slashes"),
        ("sqlite:///", "three slashes"),
        ("sqlite:///x\0.db", "three slashes"),
        ("sqlite:///:memory:", "three slashes"),
        ("sqlite+aiosqlite:///x.db", "leave out “+aiosqlite”"),
        ("sqlite:///x.db?timeout=x", "no options"),
        ("sqlite:///file:x.db?mode=ro&uri=true", "no options"),
        ("postgresql+asyncpg://me:hunter2@127.0.0.1/games", "leave out “+asyncpg”"),
        ("postgresql://me:hunter2@127.0.0.1/games?port=x", "1 to 65535"),
        ("postgresql://me:hunter2@127.0.0.1:x/games", "1 to 65535"),
        ("postgresql://me:hunter2@127.0.0.1:65536/games", "1 to 65535"),
        ("postgresql://127.0.0.1:hunter2/games", "1 to 65535"),
        ("postgresql://127.0.0.1/games?sslmode=allow&sslmode=require", "“sslmode” is given twice"),
        ("postgresql://me:a@hunter2@127.0.0.1/games", "%40"),
        ("postgresql://me:a@hunter2/=@127.0.0.1/games", "%40"),
        ("postgresql://me:a@hunter2?b@127.0.0.1/games", "%40"),
        ("postgresql://me:a@b:hunter2@127.0.0.1/games", "%40"),
    ],
)
def test_a_mistyped_address_is_explained_without_its_password(address, message):
    with pytest.raises(AddressError) as caught:
        read_address(address)
    assert message in str(caught.value) and "hunter2" not in str(caught.value)


def test_addresses_as_people_write_them_are_understood():
    assert read_address(" SQLite:///~/x.db\n").database == os.path.expanduser("~/x.db")  # noqa: PTH111
    url = read_address("postgres://me@club:a%40b@127.0.0.1:5432/games?application_name=c@d")
    assert (url.username, url.password, url.host) == ("me@club", "a@b", "127.0.0.1")


@pytest.mark.parametrize(
    "option", ["sslmod=allow", "plugin=x", "autocommit=x", "connect_timeout=x"]
)
def test_a_bad_postgresql_option_is_refused(option):
    with pytest.raises(StoreError) as caught:
        connect(f"postgresql://me:hunter2@127.0.0.1:1/games?{option}")
    assert option.partition("=")[0] in str(caught.value)
    assert "hunter2" not in str(caught.value)


@contextmanager
def ordinary_user():
    """Root may write anywhere, so it becomes nobody for a while."""
    root = os.getuid() == 0
    if root:
        os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        if root:
            os.setresuid(0, 0, 0)


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="Needs a way to stop being root")
@pytest.mark.parametrize("name", ["", "x.db", "x.db-wal", "x.db-shm"])
def test_a_read_only_file_or_folder_is_named_and_opens_once_that_is_mended(name, tmp_path):
    open_file(tmp_path / "first.db")  # Nobody may be unable to import what this needs.
    with ordinary_user(), tempfile.TemporaryDirectory() as folder:
        path, locked = Path(folder, "x.db"), Path(folder, name).resolve()
        open_file(path)
        locked.touch()
        locked.chmod(0o500)
        with pytest.raises(UnusableDatabase, match="read-only") as caught:
            open_file(path)
        assert caught.value.values == {"path": locked}
        locked.chmod(0o700)
        open_file(path)


def test_a_path_that_holds_no_database_is_explained_and_left_alone(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear all,\n" * 100)
    for path, message in [
        (tmp_path / "missing" / "x.db", "no folder"),
        (letter / "x.db", "no folder"),
        (tmp_path, "is a folder"),
        (letter, "not a SQLite database"),
    ]:
        with pytest.raises(UnusableDatabase, match=message):
            open_file(path)
    assert list(tmp_path.iterdir()) == [letter] and letter.read_text() == "Dear all,\n" * 100


def test_damage_to_any_page_is_found_at_the_start(tmp_path):
    path, page = tmp_path / "x.db", 4096
    open_file(path)
    sound = path.read_bytes()
    scrambled = [
        sound[: max(start, 100)] + Random(start).randbytes(100) + sound[max(start, 100) + 100 :]
        for start in range(0, len(sound), page)
    ]
    for damaged in [*scrambled, sound[:-page], sound.replace(b"CREATE TABLE", b"CREATE \xffABLE")]:
        path.write_bytes(damaged)
        with pytest.raises(UnusableDatabase, match="is damaged"):
            open_file(path)
        assert path.read_bytes() == damaged


def test_a_first_open_waits_for_another_that_holds_the_write_lock(tmp_path, monkeypatch):
    path = tmp_path / "x.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as patch, pytest.raises(StoreError, match="locked"):
            patch.setattr(database, "LOCK_SECONDS", 0.05)
            open_file(path)
        monkeypatch.setattr(database, "sleep", lambda _: other.rollback())
        open_file(path)
    with closing(sqlite3.connect(path)) as later:
        assert later.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@needs_postgres
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_postgresql_must_be_in_utf8(encoding, tmp_path):
    with empty_database("postgresql", tmp_path) as address:
        name = make_url(address).database
        with psycopg.connect(POSTGRES, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name}")
            admin.execute(
                f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'"
            )
        with pytest.raises(UnusableDatabase, match=f"is in {encoding}"):
            connect(address)


@needs_postgres
def test_postgresql_must_be_writable(tmp_path):
    with empty_database("postgresql", tmp_path) as address:
        engine = connect(address)
        with writing(engine) as connection:
            connection.exec_driver_sql(
                f"ALTER DATABASE {engine.url.database} SET default_transaction_read_only = on"
            )
        engine.dispose()
        with pytest.raises(UnusableDatabase, match="read-only"):
            connect(address)
        reader = "-c default_transaction_read_only=off -c role=pg_read_all_data"
        url = make_url(address).update_query_dict({"options": reader})
        with pytest.raises(StoreError, match="permission denied"):
            connect(url.render_as_string(hide_password=False))
