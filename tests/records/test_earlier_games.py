"""The databases of earlier releases: lists are right at once, and results follow."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import create_engine, make_url, text

from tests.store.test_saved import SAVED, expectations
from tests.support.databases import KINDS, empty_database
from tilerummy.records import backlog
from tilerummy.store.database import reading, run_migrations, writing

from .site import Site

TABLES = expectations("0001-varied")
FINISHED = [table for table in TABLES if table["state"]["status"] == "finished"]
WORK_THROUGH = backlog.work_through


@pytest.fixture(params=KINDS)
def site(request, tmp_path, monkeypatch):
    """It has migrated the saved database, and has not begun on the results."""
    with empty_database(request.param, tmp_path) as address:
        url = make_url(address.replace("postgresql:", "postgresql+psycopg:"))
        engine, upgrade = create_engine(url), command.upgrade
        saved = sqlite3.connect(f"file:{SAVED / '0001-varied.sqlite'}?immutable=1", uri=True)
        saved.row_factory = sqlite3.Row
        with monkeypatch.context() as patch, closing(saved), engine.begin() as connection:
            patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
            run_migrations(connection)
            for name in ("tables", "entries", "members"):
                rows = [dict(row) for row in saved.execute(f"SELECT * FROM {name}")]
                names = f"({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})"
                connection.execute(text(f"INSERT INTO {name} {names}"), rows)
        engine.dispose()
        monkeypatch.setattr(backlog, "work_through", lambda _: asyncio.sleep(0))
        with Site(address) as site:
            yield site


def test_lists_are_right_at_once_and_results_follow_once_each(site):
    for name in ("Ann", "Bob", "Cy"):
        listed = {each["id"]: each for each in site[name].ask("GET", "/tables")["tables"]}
        for table in TABLES:
            if now := listed.get(table["state"]["id"]):
                seat = now["turn"] is not None and table["state"]["seats"][now["turn"]]
                mine = seat and now["seats"][now["turn"]]["mine"]
                assert now["waiting"] == (mine and not seat["minded"] and not seat["resigned"])
    home = site["Ann"].ask("GET", "/home")
    assert home["tables"][0]["waiting"] and home["tables"][-1]["status"] == "finished"

    damaged, removed, *rest = FINISHED
    with writing(site.engine) as connection:
        spoil = text("UPDATE entries SET body = '' WHERE table_id = :id AND revision = 2")
        connection.execute(spoil, {"id": damaged["state"]["id"]})
    for name in removed["listed"]:
        site[name].http.delete(f"/api/tables/{removed['state']['id']}")

    async def two_at_once():
        await asyncio.gather(*(WORK_THROUGH(site.services.rooms) for _ in range(2)))

    def listed_rest():
        found = [site[name].ask("GET", "/tables")["tables"] for name in ("Ann", "Bob", "Cy")]
        return [each for tables in found for each in tables if each["id"] != damaged["state"]["id"]]

    before = listed_rest()
    site.run(two_at_once())
    assert listed_rest() == before
    games = {
        game["id"]: game["seats"]
        for name in ("Ann", "Bob", "Cy")
        for game in site[name].ask("GET", "/results")["games"]
    }
    assert rest and games.keys() == {table["state"]["id"] for table in (removed, *rest)}
    for table in (removed, *rest):
        seats, sheet = games[table["state"]["id"]], table["state"]["sheet"]
        assert [seat["points"] for seat in seats] == sheet["points"]
        assert [seat["seat"] for seat in seats if seat["place"] == 1] == sheet["leaders"]
    with reading(site.engine) as connection:
        assert not connection.scalar(text("SELECT count(unrecorded) FROM tables"))
