"""A game from the first click to the export."""

import pytest

from tests.support.people import play_round
from tilerummy.store.record import replay


@pytest.mark.parametrize("preset", ["greek", "classic"])
def test_a_match_against_bots_ends_and_its_export_replays(person, rng, preset):
    ann = person()
    table = ann.create("me", "easy", "normal", preset=preset, rounds=2)
    tab = ann.open(table)
    play_round([tab], rng)
    assert tab.state["status"] == "playing"
    assert [*map(len, tab.state["round"]["racks"])] == tab.state["round"]["rack_sizes"]
    assert ann.refusal("GET", f"/tables/{table}/export") == (409, "not-finished")
    tab.do("next_round")
    play_round([tab], rng)

    *_, match = replay(ann.http.get(f"/api/tables/{table}/export").content)
    assert match.over and tab.state["status"] == "finished"
    assert list(match.standings.points) == tab.state["sheet"]["points"]
    (listed,) = ann.ask("GET", "/tables")["tables"]
    assert (listed["id"], listed["winners"]) == (table, list(match.standings.leaders))
