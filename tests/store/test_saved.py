"""Databases that releases have saved. Never change one: add another with each new schema.

Beside each is what Ann saw of her tables when it was made.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.people import Person, on_turn
from tests.support.server import Server
from tilerummy.store.record import replay

SAVED = sorted((Path(__file__).parent / "saved").glob("*.sqlite"))


def test_there_is_a_saved_database():
    assert SAVED


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_saved_games_open_as_they_were_and_go_on(saved, tmp_path):
    expected = [json.loads(line) for line in saved.with_suffix(".jsonl").read_bytes().splitlines()]
    shutil.copyfile(saved, tmp_path / "games.sqlite")
    with Server(tmp_path) as server, Person(server, "Ann") as ann:
        listed = ann.ask("GET", "/tables")["tables"]
        assert [table["id"] for table in listed] == [table["id"] for table in expected]
        for table in expected:
            tab = ann.open(table["id"])
            assert {key: tab.state[key] for key in table} == table
            if table["status"] == "finished":
                *_, match = replay(ann.http.get(f"/api/tables/{table['id']}/export").content)
                assert list(match.standings.points) == table["sheet"]["points"]
            elif table["status"] == "playing":
                assert on_turn(tab.state) and tab.move(Random(0))
            else:
                assert ann.join(ann.code(table["id"])) == table["id"]
