"""A table among strangers, through a real server."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.coach.rounds import known_round
from tests.support.databases import needs_postgres, on_each_database
from tests.support.forked import ForkedServer
from tests.support.server import deal
from tilerummy.lanes import Lanes
from tilerummy.store.database import connect
from tilerummy.store.entries import Awaited
from tilerummy.store.store import Store
from tilerummy.tables.rooms import Rooms

PAIRED = {"seats": ("Ann", "Bob"), "paired": True, "turn_seconds": 120}


@pytest.fixture
def database_kind():
    return "sqlite"


def is_over(state):
    return state["status"] == "finished"


def kinds(tab):
    return [event["type"] for event in tab.events]


def test_a_listed_table_gets_a_clock_and_starts_without_its_host(server, person):
    ann, bob, cy = person("Ann"), person("Bob"), person("Cy")
    table = ann.create("me", "open", "open", listed=True)
    code = ann.code(table)
    bob.join(code)
    ann.ask("DELETE", f"/tables/{table}")
    cy.join(code)
    person("Di").join(code)
    state = cy.open(table).state
    assert (state["status"], state["settings"]["turn_seconds"]) == ("playing", 60)


def test_the_host_can_change_nothing_once_a_stranger_has_sat_down(server, person):
    ann = person("Ann")
    table = ann.create("me", "open", "open", listed=True)
    tab = ann.open(table)
    tab.do("configure", settings={"listed": True, "rounds": 2})
    person("Bob").join(ann.code(table), "Bob")
    tab.sync()
    for command, fields in {
        "configure": {"settings": {}},
        "set_seat": {"seat": 1, "occupant": {"kind": "bot"}},
        "free_seat": {"seat": 1},
    }.items():
        assert tab.attempt(command, **fields)["code"] == "among-strangers"
    tab.do("start")
    assert tab.state["seats"][1]["awaited"]


@pytest.mark.parametrize("others", [["open"], ["easy"]], ids=["open table", "game to watch"])
def test_a_name_that_the_club_shows_can_be_given_once_and_never_changed(person, others):
    ann = person()
    tab = ann.open(ann.create("me", *others, listed=True))
    tab.do("rename", seat=0, name="Ann")
    assert tab.attempt("rename", seat=0, name="You are rude")["code"] == "fixed-name"
    again = {"kind": "me", "name": "You are rude"}
    assert tab.attempt("set_seat", seat=0, occupant=again)["type"] == "refused"
    for name in ("Ann", "You are rude"):
        ann.ask("PATCH", "/profile", {"name": name})
    assert tab.sync()["seats"][0]["name"] == "Ann"


def test_listing_a_table_again_counts_as_a_new_table(person):
    ann = person()
    tab = ann.open(ann.create("me", "open"))
    tab.do("configure", settings={"listed": True})
    while ann.refusal("POST", "/tables", {"seats": [{"kind": "open"}] * 2})[0] != 429:
        pass
    tab.do("configure", settings={"listed": True, "rounds": 2})
    answers = [tab.attempt("configure", settings={"listed": each}) for each in (False, True) * 3]
    assert "too-many-tables" in (answer.get("code") for answer in answers)


def test_whoever_closes_a_listed_lobby_gives_up_their_seat_and_even_the_host_does(server, person):
    ann, bob = person("Ann"), person("Bob")
    table = ann.create("me", "open", "open", "easy", listed=True)
    bob.join(ann.code(table))
    tab = bob.open(table)
    assert tab.state["walk_out"]["seat"] == 0
    server.skip(90)
    state = tab.until(lambda state: state["you"]["host"])
    assert [seat["kind"] for seat in state["seats"]] == ["open", "person", "open", "bot"]
    assert (state["walk_out"], ann.ask("GET", "/tables")["tables"]) == (None, [])


@pytest.mark.parametrize(
    ("seats", "settings", "code"),
    [
        (["me", "open"], {"paired": True}, "not-paired"),
        (["me", "me", "open"], {"listed": True}, "one-seat-each"),
        (["me", "open"], {"listed": True, "turn_seconds": 5}, "short-clock"),
    ],
)
def test_unfair_tables_can_be_neither_made_nor_arranged(person, seats, settings, code):
    ann = person("Ann")
    body = {"seats": [{"kind": kind} for kind in seats], "settings": settings}
    assert ann.refusal("POST", "/tables", body) == (400, code)
    assert ann.open(ann.create(*seats)).attempt("configure", settings=settings)["code"] == code


def test_strangers_have_reactions_but_no_chat_and_no_host(server, person):
    table = server.deal(**PAIRED)
    ann, bob = (person(name).open(table).listen() for name in ("Ann", "Bob"))
    assert ann.attempt("say", text="Hello")["code"] == "only-reactions"
    ann.send(type="react", reaction="hello")
    assert bob.next("reaction")["seat"] == 0
    assert not any(seat["host"] for seat in [ann.state["you"], *ann.state["seats"]])


def test_the_next_round_is_dealt_unasked(server, person):
    order, moves = known_round()
    bob = person("Bob").open(server.deal(order, moves=moves, rounds=2, **PAIRED))
    server.skip(20)
    bob.until(lambda state: state["round"]["number"] == 2)


def test_one_who_stays_away_loses_after_a_wait_that_the_other_can_see(server, person):
    table = server.deal(**PAIRED)
    bob = person("Bob").open(table)
    walk_out = bob.state["walk_out"]
    assert (walk_out["seat"], walk_out["reason"]) == (0, "away")
    assert 0 < walk_out["in_ms"] <= 90_000
    server.skip(90)
    assert bob.until(is_over)["sheet"]["leaders"] == [1]
    assert kinds(bob) == ["dealt", "forfeited", "resigned"]


@on_each_database
def test_a_restart_forfeits_nobody_and_an_empty_table_still_ends(server, person):
    table = server.deal(moves=[Awaited(seats=(1,))], starter=1, **PAIRED)
    server.kill()
    server.skip(3600)
    server.start()
    ann = person("Ann")
    tab = ann.open(table)
    assert tab.until(lambda state: state["time_left_ms"])["status"] == "playing"
    tab.socket.close()
    server.skip(60)
    ann.poll("/tables", lambda mine: is_over(mine["tables"][0]))
    assert ann.open(table).state["called_off"]
    assert ann.refusal("GET", f"/results/{table}/tally") == (404, "no-result")
    assert ann.http.get(f"/review/{table}").status_code == 200
    assert ann.http.get(f"/api/tables/{table}/export").status_code == 200


@pytest.mark.slow
def test_a_turn_in_which_the_database_was_away_begins_again(server, person):
    ann = person("Ann").open(server.deal(**PAIRED))
    with closing(sqlite3.connect(server.folder / "games.sqlite")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert ann.attempt("draw", stack=0)["code"] == "not-saved"
    server.skip(120)
    ann.until(lambda state: state["revision"] > 2)
    assert (kinds(ann), ann.state["round"]["turn"]) == (["dealt"], 0)


def test_a_look_at_the_rack_is_turning_up(server, person):
    table = server.deal(moves=[Awaited(seats=(0, 1))], **PAIRED)
    ann = person("Ann")
    ann.open(table, visible=False).socket.close()
    ann.ask("DELETE", f"/tables/{table}")
    state = person("Bob").open(table).state
    assert (state["called_off"], state["sheet"]["leaders"]) == (False, [1])


def test_turning_up_is_saved_while_a_bot_is_still_thinking(tmp_path):
    """Or else a quick look at the rack would leave time to have the game called off."""
    engine = connect(f"sqlite:///{tmp_path / 'games.sqlite'}")
    table = deal(engine, seats=("easy", "Ann"), moves=[Awaited(seats=(1,))], paired=True)

    async def look_and_leave():
        lanes, thinking = Lanes(), asyncio.Event()

        async def think_for_ever(*_):
            thinking.set()
            await asyncio.Future()

        lanes.bots.run = think_for_ever
        rooms = Rooms(Store(engine), lanes)
        async with rooms.running():
            room = await rooms.room(table)
            await thinking.wait()
            [ann] = room.log.state.setup.members
            room.presence.set_here([ann], [])
            await rooms.leave(table, ann)
            return room.log.state

    state = asyncio.run(look_and_leave())
    assert (state.called_off, state.sheet.leaders) == (False, [0])


def test_a_rematch_takes_each_players_consent_while_they_are_there(server, person):
    order, moves = known_round()
    table = server.deal(order, moves=moves, **PAIRED)
    ann, bob = (person(name).open(table) for name in ("Ann", "Bob"))
    ann.do("rematch")
    ann.do("rematch")
    assert (ann.state["wanting_rematch"], ann.state["rematch"]) == ([0], None)
    ann.socket.close()
    bob.until(lambda state: state["wanting_rematch"] and not state["seats"][0]["present"])
    bob.do("rematch")
    assert bob.state["rematch"] is None
    ann = person("Ann").open(table)
    ann.do("rematch")
    rematch = person("Bob").open(bob.until(lambda state: state["rematch"])["rematch"]).state
    assert rematch["settings"]["paired"]
    assert rematch["seats"][0]["awaited"]


def test_there_is_no_rematch_with_one_who_has_removed_the_table(server, person):
    table = server.deal(**PAIRED)
    person("Ann").ask("DELETE", f"/tables/{table}")
    bob = person("Bob").open(table)
    assert bob.state["sheet"]["leaders"] == [1]
    assert bob.attempt("rematch")["code"] == "no-rematch"


@needs_postgres
@pytest.mark.slow
@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_player_at_another_process_is_not_taken_for_away(server, person, tmp_path):
    with ForkedServer(tmp_path, server.database) as second:
        table = server.deal(**PAIRED | {"turn_seconds": 600})
        ann, bob = person("Ann").open(table, second), person("Bob").open(table)
        bob.until(lambda state: state["seats"][0]["present"])
        server.skip(100)
        assert (bob.sync()["status"], bob.state["walk_out"]) == ("playing", None)
        ann.socket.close()
        bob.until(lambda state: state["walk_out"])
        server.skip(92)
        assert bob.until(is_over)["sheet"]["leaders"] == [1]
