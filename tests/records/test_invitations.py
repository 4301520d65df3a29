"""Inviting people I have played with."""

import json

import pytest

from tilerummy.records import invitations


@pytest.fixture
def rung(monkeypatch):
    """Whom the outbox was given an invitation for."""
    players = []
    monkeypatch.setattr(
        invitations.outbox, "invite", lambda _, player, *rest: players.append(player)
    )
    return players


def companions(person, table):
    return {
        each["name"]: each for each in person.ask("GET", f"/tables/{table}/companions")["people"]
    }


def invite(person, table, key):
    answer = person.http.post(f"/api/tables/{table}/invitees", json={"key": key})
    return answer.status_code == 204 or answer.json()["code"]


def invited_to(person):
    return [each["table"]["id"] for each in person.ask("GET", "/home")["invitations"]]


def test_an_invitation_stands_until_it_is_answered_or_the_table_fills(site, rung):
    site.left_to("Ann", "Bob", "Cy")
    site.deal("Di", "Ann")
    site.won("Bob", "Eve")
    ann, table = site["Ann"], site["Ann"].create("me", "open", "open")
    people = companions(ann, table)
    assert sorted(people) == ["Bob", "Cy", "Di"] and site.player("Bob") not in json.dumps(people)
    for name in ("Bob", "Bob", "Cy", "Di"):
        assert invite(ann, table, people[name]["key"]) is True
    assert rung == [site.player(name) for name in ("Bob", "Cy", "Di")]
    assert [invited_to(site[name]) for name in ("Bob", "Cy", "Eve")] == [[table], [table], []]

    site["Bob"].ask("POST", f"/tables/{table}/join", {})
    site["Cy"].http.delete(f"/api/tables/{table}/invitees/me").raise_for_status()
    assert invite(ann, table, people["Cy"]["key"]) is True and len(rung) == 3
    assert [invited_to(site[name]) for name in ("Bob", "Cy", "Di")] == [[], [], [table]]
    states = {name: (p["invited"], p["declined"]) for name, p in companions(ann, table).items()}
    assert states == {"Cy": (True, True), "Di": (True, False)}
    assert invite(site["Bob"], table, people["Cy"]["key"]) == "no-companion"
    assert invite(site["Eve"], table, people["Bob"]["key"]) == "no-seat"

    site["Eve"].ask("POST", f"/tables/{table}/join", {})
    assert invite(ann, table, people["Di"]["key"]) == "table-full"
    site["Eve"].ask("DELETE", f"/tables/{table}")
    assert invited_to(site["Di"]) == []


def test_invitations_are_limited_and_can_be_stopped_without_the_sender_knowing(site, rung):
    site.won("Ann", "Bob")
    ann, bob = site["Ann"], site["Bob"]
    tables = [ann.create("me", "open") for _ in range(4)]
    key = companions(ann, tables[0])["Bob"]["key"]
    assert invite(ann, tables[0], key) is True
    (invitation,) = bob.ask("GET", "/home")["invitations"]
    path = f"/api/stopped-senders/{invitation['sender']['key']}"
    bob.http.put(path).raise_for_status()

    assert [invite(ann, t, key) for t in tables[1:]] == [True, True, "too-many-invitations"]
    assert invited_to(bob) == [] and len(rung) == 1
    seen = companions(ann, tables[1])["Bob"]
    assert seen["invited"] and not seen["declined"]
    assert [each["key"] for each in bob.ask("GET", "/record")["stopped"]] == [path.split("/")[-1]]

    bob.http.delete(path).raise_for_status()
    ann.ask("DELETE", f"/tables/{tables[0]}")
    assert sorted(invited_to(bob)) == sorted(tables[1:3])
    assert "too-fast" in [invite(ann, tables[1], key) for _ in range(20)]


def test_play_again_makes_one_table_like_the_last_and_invites_its_people(site, rung):
    played = site.left_to("Bob", "Ann", "hard", preset="classic", turn_days=3)
    site["Ann"].ask("DELETE", f"/tables/{played}")
    path = f"/results/{played}/again"
    (table,) = {site["Ann"].ask("POST", path, {"id": "once"})["id"] for _ in range(2)}
    ((sender, made),) = [each.values() for each in site["Bob"].ask("GET", "/home")["invitations"]]
    assert (made["id"], sender["name"], rung) == (table, "Ann", [site.player("Bob")])
    assert [seat["level"] or seat["kind"] for seat in made["seats"]] == ["open", "person", "hard"]
    assert (made["settings"]["preset"], made["settings"]["turn_days"]) == ("classic", 3)
    assert site["Cy"].refusal("POST", path, {"id": "once"}) == (404, "no-result")
