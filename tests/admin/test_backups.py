import errno
import os
import shutil
import sqlite3
import stat
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import Boolean, Float, Integer, LargeBinary, func, select

from tests.support.databases import KINDS, empty_database, needs_postgres
from tests.support.server import deal
from tilerummy.admin import backups, site
from tilerummy.club import reports
from tilerummy.store import schema
from tilerummy.store.database import connect, reading, run_migrations, unmigrated, writing

from .support import Admin, run

OLD = Path(__file__).parents[1] / "store" / "saved" / "0001-varied.sqlite"


@pytest.fixture
def database(tmp_path):
    """`database(kind)` is an `Admin` on a new, empty one."""
    with ExitStack() as stack:

        def make(kind="sqlite"):
            folder = tmp_path / f"data{len([*tmp_path.glob('data*')])}"
            folder.mkdir()
            return Admin(stack.enter_context(empty_database(kind, folder)))

        yield make


@contextmanager
def opened(admin):
    engine = connect(admin.database)
    try:
        yield engine
    finally:
        engine.dispose()


def with_game(admin):
    with opened(admin) as engine:
        deal(engine)
    return admin


def contents(admin):
    """But for the row that notes backups and restores."""
    with opened(admin) as engine, reading(engine) as connection:
        return {
            table.name: sorted(map(tuple, connection.execute(table.select())), key=repr)
            for table in schema.metadata.sorted_tables
            if table is not schema.admin.site
        }


def fill_every_table(admin):
    """One row in each, so that a table or a type that is added later is tried too."""
    samples = {Boolean: True, Integer: 7, Float: 0.1, LargeBinary: b"\0\xff"}
    with opened(admin) as engine, writing(engine) as connection:
        for table in schema.metadata.sorted_tables:
            if table not in (schema.version, schema.admin.site):
                row = {
                    column.name: next(
                        (value for kind, value in samples.items() if isinstance(column.type, kind)),
                        "Ζωή 🎲 ' \\",
                    )
                    for column in table.c
                }
                connection.execute(table.insert().values(row))


def restore(admin, file, tmp_path, **options):
    return admin("restore", file, "--yes", "--data", tmp_path / "kept", **options)


@pytest.mark.parametrize("source", KINDS)
@pytest.mark.parametrize("target", KINDS)
def test_every_table_moves_between_any_two_databases(database, source, target, tmp_path):
    old, new, file = database(source), with_game(database(target)), tmp_path / "club.sqlite"
    fill_every_table(old)
    replaced = contents(new)
    old("backup", file)
    kept = Path(restore(new, file, tmp_path).split("kept in ")[1].split(".\n")[0])

    assert contents(new) == contents(old) and all(contents(new).values())
    assert {stat.S_IMODE(each.stat().st_mode) for each in (file, kept)} == {0o600}
    with opened(new) as engine, writing(engine) as connection:
        reports.add(connection, reports.Report("a", "b", "t", "", "other", "", 1))
        assert connection.scalar(select(func.max(schema.open_tables.reports.c.number))) == 8
    restore(new, kept, tmp_path)
    assert contents(new) == replaced
    assert not [*tmp_path.rglob(".tilerummy-*")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_backup_is_of_one_moment_and_a_restore_waits_for_the_server(database, kind, tmp_path):
    admin, file, stop = with_game(database(kind)), tmp_path / "club.sqlite", threading.Event()
    with opened(admin) as engine:

        def play():
            while not stop.wait(0.005):
                deal(engine)

        player = threading.Thread(target=play)
        player.start()
        try:
            admin("backup", file)
        finally:
            stop.set()
            player.join()
        assert "Stop it first" in admin.refused("restore", file, "--yes")
        assert "Server: running" in admin("status")
    with closing(sqlite3.connect(file)) as saved:
        counts = "SELECT sum(revision), (SELECT count(*) FROM entries) FROM tables"
        revisions, entries = saved.execute(counts).fetchone()
    assert revisions == entries
    status = admin("status")
    assert "Server: stopped" in status and "Latest backup: 2" in status


def test_a_backup_overwrites_only_when_told_to_and_never_the_database(database, tmp_path):
    admin, file = with_game(database()), tmp_path / "club.sqlite"
    file.write_text("mine")
    assert "exists already" in admin.refused("backup", file) and file.read_text() == "mine"
    admin("backup", file, "--overwrite")
    assert file.read_bytes().startswith(b"SQLite") and stat.S_IMODE(file.stat().st_mode) == 0o600
    own = admin.database.removeprefix("sqlite:///")
    assert "the database itself" in admin.refused("backup", own, "--overwrite")
    assert "the database itself" in admin.refused("restore", own, "--yes")
    assert "no folder" in admin.refused("backup", tmp_path / "nowhere" / "club.sqlite")
    assert "no folder" in admin.refused("backup", f"{tmp_path}/nowhere/")
    assert not (tmp_path / "nowhere").exists()
    for _ in range(2):
        admin("backup", tmp_path)
    assert len([*tmp_path.glob("tilerummy-2*.sqlite")]) == 2


def test_a_backup_goes_through_pipes_into_a_new_folder(database, tmp_path):
    old, folder = with_game(database()), tmp_path / "new"
    piped = run("backup", "-", "--database", old.database).stdout_bytes
    assert run("restore", "-", "--data", folder, typed=piped).exit_code == 1
    assert not folder.exists()
    assert "will be made" in run("restore", "-", "--yes", "--data", folder, typed=piped).output
    assert contents(Admin(f"sqlite:///{folder}/games.sqlite")) == contents(old)


def test_a_bad_file_or_a_no_changes_nothing(database, tmp_path):
    admin, file, bad = with_game(database()), tmp_path / "club.sqlite", tmp_path / "bad"
    admin("backup", file)
    with_game(admin)
    before, sound, rng = contents(admin), file.read_bytes(), Random(1)

    def changed_by(statement):
        bad.write_bytes(sound[: sound.rindex(b"Tile Rummy backup")])
        with closing(sqlite3.connect(bad, isolation_level=None)) as edited:
            edited.execute(statement)
        return bad.read_bytes()

    flips = [sound.index(b"Ann"), *rng.sample(range(len(sound) - 100), 6)]
    cases = [
        (b"", "not a backup"),
        (b"PGDMP...", "pg_restore"),
        (changed_by("DROP TABLE entries"), "not a backup"),
        (changed_by("DROP TABLE mutes"), "no such table"),
        (changed_by("UPDATE alembic_version SET version_num = '9999'"), "newer"),
        *((sound[:cut], "damaged") for cut in (20, 4096, len(sound) // 2, len(sound) - 100)),
        *((sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :], "damaged") for at in flips),
    ]
    for content, why in cases:
        bad.write_bytes(content)
        assert why in admin.refused("restore", bad, "--yes")
        assert bad.read_bytes() == content
    for typed in ("no\n", "\n", "ν\n", ""):
        assert "Nothing has changed" in admin.refused("restore", file, typed=typed)
    assert contents(admin) == before
    assert [path.name for path in (tmp_path / "data0").iterdir()] == ["games.sqlite"]
    assert "Η επαναφορά έγινε" in admin("restore", file, typed="ΝΑΙ\n", LANGUAGE="el")


@pytest.mark.parametrize("place", [0, 4096], ids=["header", "page"])
def test_a_damaged_database_is_replaced_and_kept_as_it_is(database, tmp_path, place):
    admin, file = with_game(database()), tmp_path / "club.sqlite"
    admin("backup", file)
    before, own = contents(admin), tmp_path / "data0" / "games.sqlite"
    with own.open("r+b") as damaged:
        damaged.seek(place)
        damaged.write(b"\xff" * 5000)
    wreck = own.read_bytes()
    admin.refused("backup", tmp_path)
    restore(admin, file, tmp_path)
    assert contents(admin) == before
    assert [kept.read_bytes() for kept in own.parent.glob("replaced-*.sqlite")] == [wreck]


def test_a_copy_made_by_hand_brings_its_log_along(database, tmp_path):
    old, new = database(), with_game(database())
    new("backup", tmp_path / "data0" / "games.sqlite")  # It is served, seal and all.
    with opened(old) as engine:
        deal(engine)
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / "data0" / f"games.sqlite{ending}", tmp_path / f"copy{ending}")
    restore(new, tmp_path / "copy", tmp_path)
    assert contents(new) == contents(old)


def test_the_first_releases_file_is_restored_and_starts_expiry_afresh(database, tmp_path):
    admin, before = database(), OLD.read_bytes()
    restore(admin, OLD, tmp_path)
    assert OLD.read_bytes() == before
    with closing(sqlite3.connect(f"{OLD.as_uri()}?immutable=1", uri=True)) as old:
        assert set(contents(admin)["entries"]) == set(old.execute("SELECT * FROM entries"))
    with opened(admin) as engine, writing(engine) as connection:
        site.change(connection, expiry_from_ms=1)
    admin("backup", tmp_path / "again.sqlite")
    restore(admin, tmp_path / "again.sqlite", tmp_path)
    with opened(admin) as engine, reading(engine) as connection:
        assert site.read(connection).expiry_from_ms is None


@pytest.mark.parametrize("kind", KINDS)
def test_an_older_database_is_backed_up_as_it_is_and_never_migrated(database, kind, tmp_path):
    admin, file = database(kind), tmp_path / "club.sqlite"
    with unmigrated(admin.database) as engine, writing(engine) as connection:
        run_migrations(connection, "0009")
        connection.execute(schema.results.puzzle_days.insert().values(player="p", day="d"))
    admin("backup", file)
    assert "older Tile Rummy" in admin.refused("status")
    with reading(backups.plain_engine(file)) as saved:
        assert saved.scalar(schema.version.select()) == "0009"
    restore(admin, file, tmp_path)
    assert contents(admin)["puzzle_days"] == [("p", "d")]


@needs_postgres
def test_a_restore_that_postgresql_refuses_halfway_changes_nothing(database, tmp_path):
    old, new, file = database(), with_game(database("postgresql")), tmp_path / "club.sqlite"
    with opened(old) as engine, writing(engine) as connection:
        connection.execute(schema.results.puzzle_days.insert().values(player="\0", day="d"))
    old("backup", file)
    before = contents(new)
    assert "Nothing was restored" in restore(new, file, tmp_path, status=1)
    assert contents(new) == before


@pytest.mark.parametrize("kind", KINDS)
def test_no_command_makes_a_database_by_mistake(database, kind, tmp_path):
    admin = database(kind)
    for command in (["status"], ["backup", tmp_path], ["ban", "Ann", "--yes"], ["contact", "me"]):
        assert "no saved games" in admin.refused(*command)
    assert "no saved games" in run("status", TILERUMMY_DATA=str(tmp_path / "typo")).output
    assert [path.name for path in tmp_path.rglob("*")] == ["data0"]


def test_pipes_work_from_a_folder_that_the_servers_user_may_not_enter(database, monkeypatch):
    """As root's home is, under systemd. The tests may run as root, whom no mode would stop."""
    admin, real = with_game(database()), os.stat

    def stat_outside(path, **options):
        if not isinstance(path, int) and not Path(path).is_absolute():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, **options)

    monkeypatch.setattr(os, "stat", stat_outside)
    piped = run("backup", "-", "--database", admin.database).stdout_bytes
    assert "is restored" in admin("restore", "-", "--yes", typed=piped)
    for command in (["backup"], ["backup", "club.sqlite"], ["restore", "club.sqlite"]):
        assert "rummy admin backup - > FILE" in admin.refused(*command)
