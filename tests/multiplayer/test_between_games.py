"""Rounds and rematches that somebody else begins, and tables that change behind a player's back."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.coach.rounds import known_round
from tests.support.people import AWAY_SECONDS, PATIENCE

PHONE = {"Host": "192.168.1.20:8642"}
"""How a request looks that came over the home network. It is still sent to loopback."""


@pytest.fixture
def played(server):
    """A table whose first round Ann has won. Bob starts the second."""
    order, moves = known_round()
    return lambda *seats, **settings: server.deal(order, seats or ("Ann", "Bob"), moves, **settings)


def awaited(tab):
    return [seat["awaited"] for seat in tab.sync()["seats"]]


def test_the_clock_waits_for_a_player_who_has_not_turned_to_the_next_round(person, played):
    table = played(rounds=2, turn_seconds=600)
    ann, bob = person("Ann").open(table), person("Bob").open(table)
    ann.do("next_round")
    assert awaited(bob) == [False, True] and bob.state["time_left_ms"] > 620_000
    bob.do("ready")
    assert awaited(ann) == [False, False] and ann.state["time_left_ms"] <= 600_000
    assert bob.do("ready")["revision"] == ann.state["revision"]


def test_a_move_shows_that_a_player_is_ready(person, played):
    table = played(rounds=2)
    person("Ann").open(table).do("next_round")
    bob = person("Bob").open(table)
    bob.do("draw", stack=0)
    assert awaited(bob) == [False, False]


def test_a_rematch_waits_too_and_leaves_the_finished_games_time_alone(person, played):
    table, kim = played("Kim", "Bob", seconds_ago=500), person("Kim")
    (before,) = kim.ask("GET", "/tables")["tables"]
    bob = person("Bob").open(table)
    bob.do("rematch")
    assert awaited(kim.open(bob.state["rematch"])) == [True, False]
    assert kim.ask("GET", "/tables")["tables"][1] == before


def test_a_removed_table_turns_its_spectators_away_and_a_rematch_makes_it_anew(person, played):
    ann, bob = person("Ann"), person("Bob")
    tab = ann.open(played())
    tab.do("rematch")
    again = tab.state["rematch"]
    watcher = person().open(again)
    for player in (ann, bob):
        player.ask("DELETE", f"/tables/{again}")
    assert watcher.next("refused")["code"] == "no-table"
    with pytest.raises(ConnectionClosed, match="4404"):
        watcher.socket.recv(PATIENCE)

    tab.do("rematch")
    assert ann.open(tab.state["rematch"]).state["status"] == "playing"


def test_giving_up_a_seat_in_the_lobby_never_resigns_a_game_that_has_started(person):
    ann, bob = person(), person().visit()
    table = ann.create("me", "open")
    bob.ask("POST", f"/tables/{table}/join", {"name": "Bob"})
    host = ann.open(table)
    host.do("start")
    assert bob.refusal("DELETE", f"/tables/{table}?status=lobby") == (409, "started")
    assert host.sync()["status"] == "playing"


def test_a_newcomer_gives_up_a_promised_seat_as_one_in_a_lobby(server, person):
    table, eve = server.deal(seats=("Ann", "Bob")), person().visit()
    host = person("Ann").open(table)
    server.skip(AWAY_SECONDS)
    host.do("free_seat", seat=1)
    eve.ask("POST", f"/tables/{table}/join", {"name": "Eve"})
    eve.ask("DELETE", f"/tables/{table}?status=lobby")
    assert eve.ask("GET", "/tables")["tables"] == []


def test_joining_again_lists_a_removed_table_again(server, person):
    table, lea = server.deal(seats=("Ann", "Lea", "Bob")), person("Lea")
    lea.ask("DELETE", f"/tables/{table}")
    lea.join(person("Ann").code(table))
    assert [each["id"] for each in lea.ask("GET", "/tables")["tables"]] == [table]


def test_one_person_moves_off_a_shared_device_and_the_others_stay(person):
    shared, phone = person(**PHONE), person()
    table = shared.create("me", "me", "me")
    url = shared.ask("POST", f"/tables/{table}/carry", {"seat": 1})["url"]
    phone.ask("POST", f"/tables/{table}/claim", {"token": url.partition("#seat=")[2]})
    stayed, moved = (device.open(table).state["you"] for device in (shared, phone))
    assert (stayed["seats"], stayed["host"], moved["seats"]) == ([0, 2], True, [1])
    assert shared.refusal("POST", f"/tables/{table}/carry", {"seat": 1})[1] == "not-your-seat"


def test_a_draft_that_comes_after_the_winning_play_is_no_error(person, played):
    tab = person("Bob").open(played())
    tab.send(type="draft", serial=0, table=[])
    assert tab.next("verdict", "refused")["problems"][0]["code"] == "round-over"
