"""Tables that are played a turn at a time, with nobody online between the turns."""

import time

from sqlalchemy import select

from tests.coach.rounds import known_round
from tests.support.games import stacked_deal
from tests.support.people import PATIENCE, command_for
from tilerummy.store.database import connect
from tilerummy.store.schema import tables

DAY = 24 * 3600


def saved_row(server, table, condition):
    """The table's row, once it meets a condition. Asking the server would load the table."""
    engine, deadline = connect(server.database), time.monotonic() + PATIENCE
    try:
        while True:
            with engine.connect() as connection:
                row = connection.execute(select(tables).where(tables.c.id == table)).one()
            if condition(row):
                return row
            assert time.monotonic() < deadline, row
            time.sleep(0.05)
    finally:
        engine.dispose()


def test_days_and_a_turn_timer_are_refused_together(person):
    ann, both = person(), {"turn_days": 0, "turn_seconds": 60}
    assert ann.refusal("POST", "/tables", {"settings": both}) == (400, "two-clocks")
    lobby = ann.open(ann.create("me", "open"))
    assert lobby.attempt("configure", settings=both)["code"] == "two-clocks"


def test_it_starts_when_its_last_seat_is_taken(person):
    ann, bob, cy = person(), person(), person()
    table = ann.create("me", "open", "open", turn_days=3, starter=0)
    bob.join(ann.code(table))
    assert bob.open(table).state["status"] == "lobby"
    assert cy.join(ann.code(table)) == cy.join(ann.code(table))
    state = ann.open(table).state
    assert [seat["awaited"] for seat in state["seats"]] == [True, True, False]
    assert 3 * DAY - 60 < state["time_left_ms"] / 1000 <= 3 * DAY


def test_the_next_round_is_dealt_and_whoever_comes_later_sees_how_the_last_ended(server, person):
    order, moves = known_round()
    table = server.deal(order, ("Ann", "Bob"), moves[:-1], rounds=2, turn_days=0)
    ann = person("Ann").open(table)
    ann.do(**command_for(moves[-1][1]))
    ann.until(lambda state: state["seats"][1]["awaited"])

    phone = person("Bob").open(table)
    state = phone.state
    assert (state["round"]["number"], state["last_round"]["racks"][0]) == (2, [])
    assert [event["type"] for event in state["catch_up"]["events"]] == ["laid", "dealt"]
    assert state["time_left_ms"] is None and state["seats"][1]["mind_in_ms"] > 13 * DAY * 1000
    assert ann.attempt("free_seat", seat=1)["code"] == "too-soon"
    phone.do("ready")
    assert person("Bob").open(table).state["last_round"] is None


def test_a_deadline_outlasts_a_restart_and_passes_with_nobody_online(server, person):
    order = stacked_deal("R10 R11 R12", "", pool="B7")
    table = server.deal(order, ("Ann", "Bob"), turn_days=3)
    server.stop()
    server.skip(3 * DAY - 600)
    server.start()
    bob = person("Bob").open(table)
    assert 0 < bob.state["time_left_ms"] == bob.state["seats"][0]["mind_in_ms"] <= 600_000
    assert bob.attempt("mind", seat=0)["code"] == "too-soon"
    bob.socket.close()

    unloaded = server.deal(order, ("Ann", "Bob"), turn_days=1, seconds_ago=DAY - 600)
    server.skip(600)
    for each in (table, unloaded):
        row = saved_row(server, each, lambda row: row.revision > 2)
    assert row.due_ms == row.updated_ms + DAY * 1000
    missed = person("Ann").open(table).state["catch_up"]
    assert [(each["by"], each["drew"]) for each in missed["for_me"]] == [
        ("timer", "B7"),
        ("timer", None),
    ]
