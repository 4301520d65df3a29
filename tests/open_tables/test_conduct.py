"""Blocking and reporting."""

import json

import pytest

from tests.support.club import block, database_of, empty_the_list, listed, open_table, people_at
from tests.support.databases import on_each_database
from tests.support.server import secret_of
from tilerummy.club import conduct, reports
from tilerummy.store import blocks
from tilerummy.store.changes import Resignation
from tilerummy.web.players import hashed


@pytest.fixture
def id_of(server):
    return lambda name: hashed(secret_of(name, server.family))


def blocked_by(person):
    return [each["name"] for each in person.ask("GET", "/blocks")["people"]]


def report(person, table, key, **body):
    answer = person.http.put(f"/api/tables/{table}/reports/{key}", json={"reason": "name"} | body)
    return answer.status_code == 204 or answer.json()["code"]


def reports_at(server, table):
    with database_of(server) as connection:
        found = reports.listed(connection, most=10_000)
    return {number: each for number, each in found.items() if each.table_id == table}


@on_each_database
def test_a_block_keeps_both_from_the_others_listed_tables_until_it_is_undone(server, person):
    empty_the_list(server, person)
    ann, bob, cy = person("Ann"), person("Bob"), person("Cy")
    met = server.deal(seats=("Ann", "Bob"))
    key = block(ann, met, "Bob")
    assert block(ann, met, "Bob") == key
    assert (blocked_by(ann), blocked_by(bob)) == (["Bob"], [])
    assert not people_at(bob, met)["Ann"]["blocked"]
    assert "Ann" not in json.dumps(bob.ask("GET", "/profile/download").get("blocks"))

    anns, cys = open_table(ann, "Ann"), open_table(cy, "Cy", "open", "open")
    bob.ask("POST", f"/club/tables/{cys}/join", {})
    listed(
        person(),
        lambda found: (
            sum(s["kind"] == "open" for r in found["rows"] for s in r["seats"])
            == 2
            == len(found["open"])
        ),
    )
    assert (listed(ann)["open"], listed(bob)["open"]) == ([anns], [cys])
    for guest, table, code in (ann, cys, cy.code(cys)), (bob, anns, ann.code(anns)):
        assert guest.refusal("POST", f"/club/tables/{table}/join", {}) == (409, "seat-gone")
        assert guest.refusal("POST", f"/tables/{table}/join", {}) == (409, "table-full")
        assert guest.refusal("POST", f"/invitations/{code}", {}) == (409, "table-full")

    bob.http.delete(f"/api/blocks/{key}").raise_for_status()
    assert blocked_by(ann) == ["Bob"]
    for _ in range(2):
        ann.http.delete(f"/api/blocks/{key}").raise_for_status()
    assert blocked_by(ann) == []
    bob.ask("POST", f"/club/tables/{anns}/join", {})


@on_each_database
def test_nothing_that_is_said_crosses_a_block_and_nothing_tells_of_it(server, person):
    table, ann = server.deal(seats=("Ann", "Bob", "Cy")), person("Ann")
    tabs = anns, bobs, cys = [
        each.open(table).listen() for each in (ann, person("Bob"), person("Cy"))
    ]
    anns.do("say", text="before")
    bobs.do("say", text="rude")
    for tab in tabs:
        tab.until_said("rude")
    block(ann, table, "Bob")
    anns.until_chat(lambda _: anns.texts == ["before"])
    anns.do("say", text="after")
    bobs.do("say", text="ruder")
    cys.do("say", text="peace")
    assert [tab.until_said("peace") for tab in tabs] == [
        ["before", "after", "peace"],
        ["before", "rude", "ruder", "peace"],
        ["before", "rude", "after", "ruder", "peace"],
    ]
    for tab in tabs:
        tab.send(type="react", reaction="laugh")
        tab.sync()
    heard = [[json.loads(text) for text in tab.sync() and tab.heard] for tab in tabs]
    reactions = [[each["seat"] for each in got if each["type"] == "reaction"] for got in heard]
    assert reactions == [[0, 2], [1, 2], [0, 1, 2]]
    chats = [each for each in heard[1] if each["type"] == "chat"]
    assert not any(each["muted"] or each["whole"] for each in chats[1:])


def test_neither_an_invitation_nor_a_rematch_crosses_a_block(server, person):
    played = server.deal(seats=("Ann", "Bob"), moves=[Resignation(seat=0)])
    ann, bob = person("Ann"), person("Bob")
    earlier = bob.ask("POST", f"/results/{played}/again", {"id": "one"})["id"]
    key = block(ann, played, "Bob")
    later = bob.ask("POST", f"/results/{played}/again", {"id": "two"})["id"]
    assert ann.ask("GET", "/home")["invitations"] == []
    (companion,) = bob.ask("GET", f"/tables/{later}/companions")["people"]
    assert companion["invited"] and not companion["declined"]
    assert ann.ask("GET", f"/tables/{ann.create('me', 'open')}/companions")["people"] == []

    tab = bob.open(played)
    tab.do("rematch")
    rematch = bob.open(tab.state["rematch"]).state
    assert [seat["kind"] for seat in rematch["seats"]] == ["open", "person"]
    assert rematch["you"]["host"]

    ann.http.delete(f"/api/blocks/{key}").raise_for_status()
    standing = ann.ask("GET", "/home")["invitations"]
    assert {each["table"]["id"] for each in standing} == {earlier, later}


@on_each_database
def test_a_report_keeps_the_name_as_it_was_seen_and_is_made_once(server, person, id_of):
    ann, bob = person("Ann"), person("Bob")
    table = ann.create("me", "open")
    bob.ask("POST", f"/tables/{table}/join", {"name": "<b>Rude</b>"})
    key = people_at(ann, table)["<b>Rude</b>"]["key"]
    bob.open(table).do("rename", seat=1, name="Sweet")
    bob.ask("DELETE", f"/tables/{table}")
    for _ in range(2):
        assert report(ann, table, key, name="<b>Rude</b>", note=" So\n\x1b[2Jrude ") is True
    ((number, made),) = reports_at(server, table).items()
    assert made[:6] == (id_of("Ann"), id_of("Bob"), table, "<b>Rude</b>", "name", "So [2Jrude")
    assert people_at(ann, table)["Sweet"]["reported"]

    with database_of(server) as connection:
        assert reports.close(connection, number, 1) and not reports.close(connection, -1, 1)
    assert report(ann, table, key, name="<b>Rude</b>", note="So [2Jrude") is True
    assert reports_at(server, table) == {}
    assert report(ann, table, key, name="Made up", reason="cheating") is True
    ann.ask("DELETE", f"/tables/{table}")
    assert reports_at(server, table)[number][3:6] == ("Sweet", "cheating", "")
    assert id_of("Bob") not in json.dumps(ann.ask("GET", "/profile/download"))


def test_who_may_block_and_report_whom(server, person, id_of):
    private, paired = (server.deal(seats=("Ann", "easy", "Bob"), paired=on) for on in (False, True))
    ann, stranger = person("Ann"), person().visit()
    people = people_at(ann, private)
    assert [*people] == ["Bob"] and id_of("Bob")[:8] not in json.dumps(people)
    key = people["Bob"]["key"]
    assert stranger.refusal("GET", f"/tables/{private}/people") == (403, "no-seat")
    assert stranger.refusal("PUT", f"/tables/{private}/blocks/{key}") == (403, "no-seat")
    assert report(stranger, private, key) == "no-seat"
    # A key is of use only to the one who was given it.
    assert stranger.refusal("PUT", f"/tables/{paired}/blocks/{key}") == (404, "no-such-person")
    assert report(stranger, paired, people_at(stranger, paired)["Bob"]["key"]) is True
    assert report(ann, server.deal(seats=("Ann", "Cy")), key) == "no-such-person"
    assert report(ann, "nonsense", key) == "no-table"
    assert [
        report(ann, private, key, reason="ugly"),
        report(ann, private, key, note="x" * 301),
    ] == ["malformed"] * 2
    body = b'{"reason": "other", "note": "\\ud800"}'
    headers = {"Content-Type": "application/json"}
    path = f"/api/tables/{private}/reports/{key}"
    assert ann.http.put(path, content=body, headers=headers).status_code == 400
    assert [report(ann, private, key) for _ in range(11)][9:] == [True, "too-fast"]
    assert any(ann.refusal("GET", "/blocks") == (429, "too-fast") for _ in range(200))


def test_a_deleted_player_leaves_the_lists_and_a_profile_holds_only_so_many(server, person, id_of):
    table, ann = server.deal(seats=("Ann", "Bob", "Cy", "Di")), person("Ann")
    block(ann, table, "Bob")
    person("Bob").http.delete("/api/profile").raise_for_status()
    assert (blocked_by(ann), [*people_at(ann, table)]) == ([], ["Cy", "Di"])
    with database_of(server) as connection:
        rows = [
            {"player": id_of("Ann"), **blocks.Block(str(n), "", "", 0)._asdict()}
            for n in range(conduct.MAX_BLOCKS - 1)
        ]
        connection.execute(blocks.blocks.insert(), rows)
    block(ann, table, "Cy")
    block(ann, table, "Cy")
    path = f"/tables/{table}/blocks/{people_at(ann, table)['Di']['key']}"
    assert ann.refusal("PUT", path) == (409, "too-many-blocks")
