"""A game from the first click to the export."""

import pytest

from tests.support.games import stacked_deal
from tests.support.people import play_round
from tilerummy.rules import Discard, Draw, Lay, parse_rows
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


def test_an_empty_request_deals_a_greek_game_against_a_bot(person):
    ann = person()
    state = ann.open(ann.ask("POST", "/tables", {})["id"]).state
    assert (state["status"], state["hints"], state["rules"]["discard"]) == ("playing", True, True)
    assert [seat["kind"] for seat in state["seats"]] == ["person", "bot"]


def test_an_illegal_play_gets_its_problems_in_the_players_language(server, person):
    table = server.deal(stacked_deal("R1 R2 R3 K9"), ("Ann", "Bob"))
    tab = person("Ann", **{"Accept-Language": "el"}).open(table)
    refused = tab.attempt("lay", table=[["R1", "R2", "R3"], ["K9"]])
    problems = {problem["code"]: problem for problem in refused["problems"]}
    assert refused["code"] == "illegal" and problems["invalid-meld"]["places"] == [1]
    assert "6" in (low := problems["opening-too-low"]["message"]) and "βαθμ" in low
    assert tab.sync()["revision"] == 2


def test_each_action_has_a_state_and_a_late_comer_gets_the_round_so_far(server, person):
    table = server.deal(stacked_deal("R10 R11 R12 K1"), ("Ann", "Bob"))
    ann = person("Ann").open(table)
    ann.do("lay", table=[["R12", "R10", "R11"]])
    assert ann.state["events"][0]["table"] == [["R10", "R11", "R12"]]
    ann.do("draw", stack=3)
    assert ann.state["you"]["drawn"] == ann.state["you"]["rack"][-1]
    ann.do("discard", tile="K1")
    assert ann.state["events"] == [{"type": "discarded", "seat": 0, "tile": "K1", "revision": 5}]

    bob = person("Bob").open(table)
    assert bob.state["first"] and bob.events == ann.events
    assert [event["type"] for event in bob.events] == ["dealt", "laid", "drew", "discarded"]


def test_only_the_active_draft_is_relayed_and_rack_tiles_are_face_down(server, person):
    opening = [
        (0, Lay(parse_rows("R10 R11 R12"))),
        (0, Draw(0)),
        (0, Discard(*parse_rows("K1")[0])),
    ]
    table = server.deal(stacked_deal("R10 R11 R12 K1 R13", "R10 K10 B10"), ("Ann", "Bob"), opening)
    ann, bob, watcher = (person(name).open(table) for name in ("Ann", "Bob", None))

    ann.send(type="draft", serial=7, table=[["R10", "R11", "R12", "R13"]])
    assert ann.next("verdict") == {"type": "verdict", "serial": 7, "revision": 5, "problems": []}

    rows = [["R10", "K10", "B10"], ["R10", "R11", "R12"]]
    bob.send(type="draft", serial=1, table=rows)
    hidden = {"type": "draft", "seat": 1, "table": [[None] * 3, rows[1]]}
    assert ann.next("draft") == watcher.next("draft") == hidden
    assert person().open(table).next("draft") == hidden

    rows = [["R10", "K10"], ["R10", "R11"], ["R12"]]
    bob.send(type="draft", serial=2, table=rows, from_rack=[[0, 0], [0, 1]])
    assert watcher.next("draft")["table"] == [[None, None], ["R10", "R11"], ["R12"]]
    bob.sync()
    assert not any('"draft"' in text for text in bob.heard)


def test_pass_and_play_shows_only_the_rack_asked_for(server, person):
    table = server.deal(seats=("Ann", "Ann", "Bob"))
    tab = person("Ann").open(table)
    assert tab.state["you"] == {
        "seats": [0, 1],
        "seat": None,
        "host": True,
        "rack": [],
        "drawn": None,
    }
    assert tab.attempt("resign")["code"] == "not-your-seat"
    racks = []
    for seat in (1, 0):
        tab.send(type="look", seat=seat)
        racks.append(tab.next("state")["you"]["rack"])
    assert racks[0] != racks[1] and [*map(len, racks)] == [14, 14]
    tab.do("draw", stack=0)
    tab.send(type="look", seat=2)
    assert tab.next("refused")["code"] == "not-your-seat"
    tab.send(type="look", seat=None)
    assert tab.next("state")["you"]["rack"] == [] and tab.state["you"]["drawn"] is None

    reconnected = person("Ann").open(table)
    reconnected.do("discard", tile=racks[1][0])
    assert reconnected.state["you"]["rack"] == [] and reconnected.state["round"]["turn"] == 1


def test_a_hint_goes_to_the_asker_and_everybody_learns_of_it(server, person):
    table = server.deal(stacked_deal("R10 R11 R12"), ("Ann", "Bob"), hints=True)
    ann, bob = person("Ann").open(table), person("Bob").open(table)
    assert bob.attempt("hint")["problems"][0]["code"] == "not-your-turn"
    ann.send(type="hint", id="h", revision=2, level=3)
    assert "R11" in str(ann.next("hint")["hint"]) and ann.next("ack")["id"] == "h"
    bob.sync()
    assert bob.events[-1] == {"type": "hinted", "seat": 0, "revision": 3}
    assert not any('"type":"hint"' in text for text in bob.heard)

    ann.do("draw", stack=0)
    ann.send(type="hint", id="h", revision=2, level=3)
    assert ann.next("hint", "ack") == {"type": "ack", "id": "h", "revision": 3}


def test_hints_are_off_among_people_by_default(server, person):
    tab = person("Ann").open(server.deal(seats=("Ann", "Bob", "easy")))
    assert not tab.state["hints"] and tab.attempt("hint")["code"] == "no-hints"


def test_a_bot_finishes_a_resigned_seat_and_the_last_player_wins(server, person):
    table = server.deal(seats=("Ann", "Bob", "Cy"))
    ann, bob = person("Ann").open(table), person("Bob").open(table)
    ann.do("resign")
    assert ann.attempt("resign")["problems"][0]["code"] == "already-resigned"
    bob.until(lambda state: state["round"]["turn"] == 1)
    bob.do("resign")
    assert (bob.state["status"], bob.state["sheet"]["leaders"]) == ("finished", [2])


def test_two_who_ask_for_a_rematch_get_one_table(server, person):
    table = server.deal(seats=("Dora", "Eli"), preset="classic")
    dora, eli = person("Dora"), person("Eli")
    tabs = [dora.open(table), eli.open(table)]
    assert tabs[0].attempt("rematch")["code"] == "not-finished"
    tabs[0].do("resign")
    for tab in tabs:
        tab.send(type="rematch", id="again", revision=2)
    assert [tab.next("ack", "refused")["type"] for tab in tabs] == ["ack", "ack"]

    again = eli.open(tabs[1].state["rematch"]).state
    assert (again["status"], again["you"]["seats"]) == ("playing", [1])
    assert again["settings"]["preset"] == "classic"
    assert len(dora.ask("GET", "/tables")["tables"]) == 2


def test_removing_a_running_game_resigns_it_and_the_last_to_go_deletes_it(server, person):
    table = server.deal(seats=("Fay", "Gus"))
    fay, gus = person("Fay"), person("Gus")
    assert person().refusal("DELETE", f"/tables/{table}") == (403, "no-seat")
    fay.ask("DELETE", f"/tables/{table}")
    assert fay.ask("GET", "/tables")["tables"] == []
    (listed,) = gus.ask("GET", "/tables")["tables"]
    assert (listed["status"], listed["winners"]) == ("finished", [1])
    assert gus.open(table).state["you"]["host"]

    gus.ask("DELETE", f"/tables/{table}")
    assert gus.refusal("GET", f"/tables/{table}/export") == (404, "no-table")
    assert "no-table" in gus.socket(table).recv()
