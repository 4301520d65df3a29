"""Databases that releases have saved. Never change one: add another with each new format.

Beside each is what its players saw when it was made: for `0001` what Ann saw, and for the other
everybody's state and list, and the export of each finished match.
"""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from tests.coach.rounds import known_round
from tests.support.databases import KINDS, empty_database
from tests.support.people import Person, on_turn, play_round
from tests.support.server import Server, deal
from tilerummy.coach import review
from tilerummy.rules import Problem, RoundScore, Standings
from tilerummy.store import schema
from tilerummy.store.database import connect, writing
from tilerummy.store.record import RecordError, replay
from tilerummy.store.store import StoredLog
from tilerummy.tables.history import export, played_rounds
from tilerummy.tables.reading import replayed

SAVED = Path(__file__).parent / "saved"


def expectations(name):
    return [json.loads(line) for line in (SAVED / f"{name}.jsonl").read_bytes().splitlines()]


def as_known_then(now, then):
    """`now`, less the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known_then(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [*map(as_known_then, now, then)]
    return now


def restore(name, address, folder):
    """Put a saved database at an address. For PostgreSQL its rows are copied."""
    shutil.copyfile(SAVED / f"{name}.sqlite", folder / "games.sqlite")
    if address.startswith("postgresql"):
        source, target = connect(f"sqlite:///{folder / 'games.sqlite'}"), connect(address)
        with source.connect() as old, writing(target) as new:
            for table in (schema.tables, schema.entries, schema.members):
                new.execute(table.insert(), old.execute(select(table)).mappings().all())
        for engine in (source, target):
            engine.dispose()


def history(path, table_id):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        query = "SELECT revision, body FROM entries WHERE table_id = ?"
        bodies = dict(database.execute(query, [table_id]))
    return replayed(table_id, StoredLog(len(bodies), bodies))


def test_the_first_saved_games_open_as_they_were(tmp_path):
    expected = expectations("0001")
    shutil.copyfile(SAVED / "0001.sqlite", tmp_path / "games.sqlite")
    with Server(tmp_path) as server, Person(server, "Ann") as ann:
        listed = ann.ask("GET", "/tables")["tables"]
        assert [table["id"] for table in listed] == [table["id"] for table in expected]
        for table in expected:
            assert as_known_then(ann.open(table["id"]).state, table) == table


@pytest.mark.parametrize("kind", KINDS)
def test_varied_games_open_as_they_were_and_go_on(kind, tmp_path):
    with ExitStack() as stack:
        address = stack.enter_context(empty_database(kind, tmp_path))
        restore("0001-varied", address, tmp_path)
        server = stack.enter_context(Server(tmp_path, address))
        people = {n: stack.enter_context(Person(server, n)) for n in ("Ann", "Bob", "Cy", None)}
        tables = {table["about"]: table for table in expectations("0001-varied")}
        for about, table in tables.items():
            seen_as_before(table, people, about)

        def open_as(name, about):
            return people[name].open(tables[about]["state"]["id"])

        tabs = [open_as(name, "a seat that changed hands in mid-round") for name in ("Ann", "Cy")]
        play_round(tabs, Random(0))
        assert len(tabs[0].state["sheet"]["rounds"]) == 1

        link = tables["a private link that waits, and a discard that is due"]
        people["Cy"].ask("POST", f"/tables/{link['state']['id']}/claim", {"token": link["token"]})
        tab = open_as("Cy", link["about"])
        assert tab.state["you"] == link["you"]["Ann"] and on_turn(tab.state) and tab.move(Random(0))

        host = open_as("Ann", "a seat freed in mid-round")
        people["Cy"].join(people["Ann"].code(host.state["id"]))
        assert open_as("Cy", "a seat freed in mid-round").state["you"]["rack"] == []
        host.until(on_turn)
    assert server.log == ""


def seen_as_before(table, people, about):
    table_id, then = table["state"]["id"], table["state"]
    for name, row in table["listed"].items():
        rows = {each["id"]: each for each in people[name].ask("GET", "/tables")["tables"]}
        assert as_known_then(rows.get(table_id), row) == row, about
    # A spectator goes first, as a player's return takes a seat back from its bot.
    now = people[None].open(table_id).state
    now["events"] = [event for event in now["events"] if event["type"] != "seat"]
    assert as_known_then(now, then) == then, about
    for name, you in table["you"].items():
        tab = people[name].open(table_id)
        assert tab.state["you"] == you, about
        tab.socket.close()
    if "export" in table:
        assert people["Ann"].ask("GET", f"/tables/{table_id}/export") == table["export"]
        *_, match = replay(json.dumps(table["export"]))
        assert list(match.standings.points) == then["sheet"]["points"]
        assert people["Ann"].ask("GET", f"/review/{table_id}")["turns"]


@pytest.fixture
def corrected(monkeypatch):
    """Call it for a later release, whose referee refuses every play and whose scores differ."""

    def release():
        monkeypatch.setattr("tilerummy.rules.round.check", lambda *_: [Problem("keep-three")])
        monkeypatch.setattr("tilerummy.rules.match.score_round", lambda *_: RoundScore((), (), ()))
        monkeypatch.setattr("tilerummy.rules.match.standings", lambda *_: Standings((), (), ()))

    return release


def test_a_corrected_referee_or_score_changes_no_old_game(corrected):
    corrected()
    for table in expectations("0001-varied"):
        then = table["state"]
        past = history(SAVED / "0001-varied.sqlite", then["id"])
        state = past[-1].state
        assert (state.status, state.sheet and state.sheet.model_dump()) == (
            then["status"],
            then["sheet"],
        )
        for played in played_rounds(past, ""):
            assert review(played.start, played.moves)


def test_nor_any_game_saved_today_though_its_export_is_judged_again(corrected, tmp_path):
    engine = connect(f"sqlite:///{tmp_path / 'games.sqlite'}")
    order, moves = known_round()
    table = deal(engine, order, ("Ann", "Bob"), moves)
    engine.dispose()
    corrected()
    past = history(tmp_path / "games.sqlite", table)
    assert past[-1].entry.result.round.totals == (0, 61) and past[-1].state.summary.winners == [0]
    with pytest.raises(RecordError, match="keep-three"):
        list(replay(export(past).model_dump_json()))
