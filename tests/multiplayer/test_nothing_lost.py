"""Repeats, races, restarts, and a database that will not be written."""

from sqlalchemy import text

from tests.support.databases import empty_database
from tests.support.forked import ForkedServer
from tests.support.people import Person
from tilerummy.store.database import connect, writing


def test_a_repeated_command_applies_once_and_a_stale_one_is_refused(server, person):
    tab = person("Ann").open(server.deal(seats=("Ann", "Bob")))
    first = tab.do("draw", stack=0, id="one")
    assert tab.do("draw", stack=0, id="one", revision=2) == first
    assert tab.attempt("discard", tile=tab.state["you"]["drawn"], revision=2)["code"] == "stale"
    assert tab.attempt("discard", tile=tab.state["you"]["drawn"], revision=9)["code"] == "stale"
    assert len(tab.sync()["you"]["rack"]) == 15


def test_of_two_tabs_that_move_at_once_one_wins_and_both_agree(server, person):
    ann, table = person("Ann"), server.deal(seats=("Ann", "Bob"))
    tabs = [ann.open(table), ann.open(table)]
    for stack, tab in enumerate(tabs):
        tab.send(type="draw", stack=stack, id=f"tab{stack}", revision=2)
    assert {tab.next("ack", "refused").get("code") for tab in tabs} == {None, "stale"}
    assert tabs[0].sync() == tabs[1].sync() and len(tabs[0].state["you"]["rack"]) == 15


def test_a_move_that_cannot_be_saved_is_refused_and_can_be_tried_again(server, person):
    table = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann").open(table), person("Bob").open(table)
    engine = connect(server.database)
    with writing(engine) as connection:
        connection.execute(text("ALTER TABLE entries RENAME TO elsewhere"))
    try:
        refused = ann.attempt("draw", stack=0, id="again")
        assert refused["code"] == "not-saved" and "Try again" in refused["message"]
        assert person().refusal("POST", "/tables", {}) == (503, "not-saved")
        assert bob.sync()["revision"] == 2
    finally:
        with writing(engine) as connection:
            connection.execute(text("ALTER TABLE elsewhere RENAME TO entries"))
        engine.dispose()
    assert ann.do("draw", stack=0, id="again")["revision"] == 3


def test_a_killed_server_keeps_its_answers_and_resumes_bots_and_timers(database_kind, tmp_path):
    with empty_database(database_kind, tmp_path) as address, ForkedServer(tmp_path, address) as own:
        table = own.deal(seats=("Ann", "Bob"))
        with Person(own, "Ann") as ann:
            tab = ann.open(table)
            answer = tab.do("draw", stack=0, id="kept")
            own.kill()
        own.deal(seats=("easy", "Cy"))
        own.deal(seats=("Cy", "Dora"), turn_seconds=600, seconds_ago=900)
        own.start()

        with Person(own, "Ann") as ann, Person(own, "Cy") as cy:
            again = ann.open(table)
            assert again.state["you"] == tab.state["you"] and again.events == tab.events
            assert again.do("draw", stack=0, id="kept", revision=2) == answer
            # The list loads no table, so it is the server that must find these two.
            cy.poll("/tables", lambda mine: [each["turn"] for each in mine["tables"]] == [1, 1])
