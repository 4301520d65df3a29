"""Two processes on one PostgreSQL database, with players spread over both."""

import asyncio
import signal
import time

import psycopg
import pytest

from tests.support.databases import needs_postgres
from tests.support.forked import ForkedServer
from tests.support.people import AWAY_SECONDS, play_round
from tests.support.server import Server, secret_of
from tilerummy.lanes import Lanes
from tilerummy.store.database import connect
from tilerummy.store.store import Store
from tilerummy.tables.rooms import Rooms
from tilerummy.web.players import hashed

pytestmark = needs_postgres


@pytest.fixture
def database_kind():
    return "postgresql"


@pytest.fixture
def second(server, tmp_path):
    with ForkedServer(tmp_path, server.database) as second:
        yield second
    assert "Traceback" not in second.log, second.log


def cut_connections(server):
    with psycopg.connect(server.database) as admin:
        admin.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )


def test_a_round_is_played_across_processes_and_each_bot_turn_happens_once(
    server, second, person, rng
):
    table = server.deal(seats=("Ann", "easy", "Bob", "easy"))
    ann, bob = person("Ann").open(table), person("Bob").open(table, second)
    play_round([ann, bob], rng)
    assert ann.events == bob.events
    assert [event["revision"] for event in ann.events] == [*range(2, ann.state["revision"] + 1)]


def test_presence_and_drafts_cross_over(server, second, person):
    table = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann").open(table), person("Bob").open(table, second)
    for tab in (ann, bob):
        tab.until(lambda state: all(seat["present"] for seat in state["seats"]))
    ann.send(type="draft", serial=0, table=[ann.state["you"]["rack"][:2]])
    assert bob.next("draft")["table"] == [[None, None]]
    ann.socket.close()
    bob.until(lambda state: not state["seats"][0]["present"])


def test_a_command_sent_to_both_processes_applies_once(server, second, person):
    ann, table = person("Ann"), server.deal(seats=("Ann", "Bob"))
    tabs = [ann.open(table), ann.open(table, second)]
    for tab in tabs:
        tab.send(type="draw", stack=0, id="same", revision=2)
    assert [tab.next("ack", "refused").get("revision") for tab in tabs] == [3, 3]
    assert [len(tab.sync()["you"]["rack"]) for tab in tabs] == [15, 15]


def test_a_timer_that_both_processes_watch_fires_once(server, second, person):
    table = server.deal(seats=("Ann", "Bob"), turn_seconds=600, seconds_ago=600)
    for tab in [person("Ann").open(table), person("Bob").open(table, second)]:
        tab.until(lambda state: state["round"]["turn"] == 1)
        assert [event["type"] for event in tab.events].count("timed_out") == 1


def test_a_move_made_while_a_process_could_not_listen_still_reaches_it(server, second, person):
    table = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann").open(table), person("Bob").open(table, second)
    cut_connections(server)
    while (answer := ann.attempt("draw", stack=0, id="again"))["type"] != "ack":
        assert answer["code"] == "not-saved"
    assert bob.until(lambda state: state["revision"] == 3)["round"]["rack_sizes"] == [15, 14]


@pytest.mark.slow
def test_a_bots_turn_goes_on_when_its_process_dies(server, person, tmp_path):
    table = server.deal(seats=("Ann", "expert", "Bob"), preset="classic")
    bob = person("Bob").open(table)
    with Server(tmp_path, server.database) as doomed:
        person("Ann").open(table, doomed).do("draw", stack=0)
        doomed.kill()  # It has only just started, so its bot is still loading.
    bob.until(lambda state: state["round"]["turn"] == 2)
    assert [event["seat"] for event in bob.events] == [0, 0, 1]
    bob.until(lambda state: not state["seats"][0]["present"])


@pytest.mark.parametrize("command", ["free_seat", "mind"])
def test_a_process_that_has_just_loaded_a_table_waits_to_hear_who_is_there(
    server, second, person, command
):
    table = server.deal(seats=("Ann", "Bob"))
    person("Bob").open(table)
    # Frozen, the first process cannot answer before the command has reached the second.
    server.process.send_signal(signal.SIGSTOP)
    try:
        ann = person("Ann").open(table, second)
        assert not ann.state["seats"][1]["present"]
        ann.send(type=command, seat=1, id="hasty", revision=2)
        time.sleep(0.2)
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert ann.next("ack", "refused").get("code") == "player-present"


def test_talk_crosses_over_and_a_line_sent_to_both_processes_is_saved_once(server, second, person):
    table, ann = server.deal(seats=("Ann", "Bob")), person("Ann")
    phone, laptop = ann.open(table).listen(), ann.open(table, second).listen()
    bob = person("Bob").open(table, second).listen()
    longest = "😀" * 300
    for tab in (phone, laptop):
        tab.send(type="say", text=longest, id="same", revision=0)
    assert [tab.next("ack", "refused")["type"] for tab in (phone, laptop)] == ["ack", "ack"]
    bob.do("say", text="end")
    assert [tab.until_said("end") for tab in (phone, laptop, bob)] == [[longest, "end"]] * 3
    phone.send(type="read", number=phone.chat["lines"][-1]["number"])
    laptop.until_chat(lambda chat: chat["unread"] == 0)
    phone.send(type="react", reaction="wow")
    assert bob.next("reaction") == {"type": "reaction", "seat": 0, "reaction": "wow"}


def test_a_line_said_while_a_process_could_not_listen_still_reaches_it(server, second, person):
    table = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann").open(table), person("Bob").open(table, second).listen()
    cut_connections(server)
    while (answer := ann.attempt("say", text="still there?", id="again"))["type"] != "ack":
        assert answer["code"] == "not-saved"
    assert bob.until_said("still there?") == ["still there?"]


def test_absence_is_counted_from_when_a_player_left_the_other_process(server, second, person):
    table = server.deal(seats=("Ann", "Bob"), starter=1)
    ann, bob = person("Ann").open(table, second), person("Bob").open(table)
    bob.until(lambda state: state["seats"][0]["looking"])
    for each in (server, second):
        each.skip(10 * AWAY_SECONDS)
    ann.socket.close()
    assert bob.until(lambda state: not state["seats"][0]["present"])["seats"][0]["mind_in_ms"]
    assert bob.attempt("mind", seat=0)["code"] == "too-soon"
    for each in (server, second):
        each.skip(AWAY_SECONDS)
    bob.do("mind", seat=0)


def test_a_process_can_tell_who_is_looking_without_loading_the_table(server, person):
    table = server.deal(seats=("Ann", "Bob"))
    person("Ann").open(table)
    person("Bob").open(table, visible=False)

    async def ask():
        rooms = Rooms(Store(connect(server.database)), Lanes())
        async with rooms.running():
            players = [hashed(secret_of(name, server.family)) for name in ("Ann", "Bob")]
            answers = [await rooms.is_looking(table, player) for player in players]
            return answers, table in rooms.loaded

    assert asyncio.run(ask()) == ([True, False], False)
