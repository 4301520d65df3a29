import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.support.databases import KINDS, empty_database, needs_postgres
from tilerummy.store import lists
from tilerummy.store.database import connect, run_migrations, writing
from tilerummy.store.schema import REVISION, entries, metadata, version
from tilerummy.store.store import Store
from tilerummy.store.writes import Write


@pytest.fixture(params=KINDS)
def engine(request, tmp_path):
    with empty_database(request.param, tmp_path) as address:
        engine = connect(address)
        yield engine
        engine.dispose()


def write(table, after, *entries, **values):
    new = Write(table, table.upper(), after, entries, after, None, f"{table}@{after}", None)
    return new._replace(**values)


def test_the_migrations_lead_to_the_schema(engine):
    with writing(engine) as connection:
        metadata.drop_all(connection)
        run_migrations(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.scalar(version.select()) == REVISION


def test_of_rival_writes_exactly_one_is_saved_whole(engine):
    async def scenario():
        stores = [Store(engine), Store(engine)]
        assert await stores[0].write(write("a", 0, "first"))
        rivals = [stores[n % 2].write(write("a", 1, f"{n}.1", f"{n}.2")) for n in range(8)]
        *won, bystander = await asyncio.gather(*rivals, stores[0].write(write("b", 0, "other")))
        assert won.count(True) == 1 and bystander
        assert await stores[1].log("a", 1) == (3, {n + 1: f"{won.index(True)}.{n}" for n in (1, 2)})
        assert await stores[1].log("a", 3) == (3, {}) and await stores[1].log("c") is None

    asyncio.run(scenario())


@pytest.mark.parametrize("overtaken", [None, "c"])
def test_many_writes_share_a_statement_and_only_an_overtaken_one_fails(engine, overtaken):
    async def scenario():
        store, names = Store(engine), "hgfedcba"
        await asyncio.gather(*(store.write(write(name, 0, "first")) for name in names))
        if overtaken:
            await store.write(write(overtaken, 1, "rival"))
        won = await asyncio.gather(*(store.write(write(name, 1, name)) for name in names))
        assert won == [name != overtaken for name in names]
        for name in names:
            assert await store.log(name, 1) == (2, {2: "rival" if name == overtaken else name})

    asyncio.run(scenario())


@pytest.mark.parametrize(
    "fault",
    [lambda c: c.execute(entries.insert().values(table_id=None, revision=1)), lambda _: 1 / 0],
)
def test_a_write_that_cannot_be_saved_does_not_fail_those_that_share_its_commit(engine, fault):
    async def scenario():
        store = Store(engine)
        writes = [write("a", 0, "x"), write("b", 0, "x", along=[fault]), write("c", 0, "x")]
        first, failed, last = await asyncio.gather(
            *map(store.write, writes), return_exceptions=True
        )
        assert (first, last) == (True, True) and isinstance(failed, Exception)
        assert await store.log("b") is None

    asyncio.run(scenario())


def test_tables_are_found_by_code_member_and_due_time(engine):
    async def scenario():
        store = Store(engine)
        await store.write(write("a", 0, "x", members={"ann", "bob"}, due_ms=50))
        await store.write(write("b", 0, "x", members={"ann"}))
        assert not await store.write(write("c", 0, "x", code="A"))
        assert [await store.invited_to(code) for code in "AC"] == ["a", None]
        assert [await store.overdue(at, 9) for at in (50, 51)] == [[], ["a"]]

        await store.write(write("b", 1, "y"))
        listed = await store.read(lambda connection: lists.latest(connection, "ann", 9))
        assert [row[:2] for row in listed] == [("b", "b@1"), ("a", "a@0")]
        await store.write(write("a", 1, "y", members=set()))
        assert await store.log("a") is None
        assert await store.read(lambda connection: lists.latest(connection, "bob", 9)) == []
        assert not await store.write(write("a", 2, "z"))

    asyncio.run(scenario())


@needs_postgres
@pytest.mark.parametrize("engine", ["postgresql"], indirect=True)
def test_the_last_notice_sent_is_the_last_heard(engine):
    async def scenario():
        store, heard = Store(engine), asyncio.Queue()
        listening = asyncio.create_task(store.listen(heard.put_nowait))
        assert await heard.get() is None
        for notice in ("draft", "change", "draft", "end"):
            store.notify(notice)
        notices = [await heard.get() for _ in range(3)]
        listening.cancel()
        await store.close()
        return notices

    assert asyncio.run(scenario()) == ["change", "draft", "end"]


def test_sqlite_waits_for_the_disk(tmp_path):
    engine = connect(f"sqlite:///{tmp_path / 'games.sqlite'}")
    with engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        found = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    engine.dispose()
    assert found == ["wal", 2, 1, 1]
