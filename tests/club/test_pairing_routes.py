"""Quick pairing through a real server."""

import pytest

from tests.support.databases import needs_postgres
from tests.support.forked import ForkedServer
from tests.support.pairing import empty_queue, table_of
from tests.support.people import Person
from tilerummy.tables.refusals import Refusal
from tilerummy.web.routes.pairing import WAITS


@pytest.fixture(autouse=True)
def _nobody_waits(server):
    empty_queue(server)


def test_two_strangers_get_a_rated_game_that_the_one_who_leaves_loses(person):
    ann, bob = person("Ann"), person("Bob")
    assert ann.refusal("PUT", "/pairing/a", {"name": "  "}) == (409, "no-name")
    assert ann.ask("PUT", "/pairing/a", {"name": "Ann"})["status"] == "waiting"
    bob.ask("PATCH", "/profile", {"name": "Bob"})
    bob.ask("PUT", "/pairing/a", {})
    table = table_of(ann, bob)
    tabs = ann.open(table), bob.open(table)
    for tab in tabs:
        tab.do("ready")
    assert {seat["name"] for seat in tab.state["seats"]} == {"Ann", "Bob"}
    ann.ask("DELETE", f"/tables/{table}")
    state = tab.until(lambda state: state["status"] == "finished")
    assert state["sheet"]["leaders"] == state["you"]["seats"]
    assert bob.ask("PUT", "/pairing/c", {})["status"] == "waiting"


def test_a_request_belongs_to_its_asker_alone(person):
    ann, eve = person("Ann"), person("Eve")
    ann.ask("PUT", "/pairing/a", {"name": "Ann"})
    for method, path in ("POST", "/a/wait"), ("POST", "/a/bot"), ("DELETE", "/a"):
        assert eve.ask(method, f"/pairing{path}")["status"] == "cancelled"
    assert ann.ask("POST", "/pairing/a/wait")["status"] == "waiting"


def test_bad_requests_are_refused(server, person):
    ann = person("Ann")
    assert ann.refusal("PUT", "/pairing/a", {"pace": "bullet"}) == (400, "malformed")
    assert ann.refusal("POST", f"/pairing/{'a' * 41}/wait") == (400, "malformed")
    without_cookies = person(Origin=server.url)
    assert without_cookies.refusal("PUT", "/pairing/a", {"name": "Ann"}) == (403, "no-cookie")
    elsewhere = person("Ann", Origin="https://example.org")
    assert elsewhere.refusal("DELETE", "/pairing/a") == (403, "wrong-origin")


def test_requests_are_limited_as_new_tables_are(person):
    ann = person("Ann")
    assert (429, "too-many-tables") in (ann.refusal("PUT", "/pairing/a", {}) for _ in range(200))


def test_waiting_is_limited():
    with pytest.raises(Refusal, match="Too many requests"):
        [WAITS.take("one address") for _ in range(200)]


def test_a_deleted_profile_waits_no_longer(person):
    ann = person("Ann")
    ann.ask("PUT", "/pairing/a", {"name": "Ann"})
    ann.http.delete("/api/profile").raise_for_status()
    assert person("Bob").ask("PUT", "/pairing/b", {"name": "Bob"})["status"] == "waiting"


@needs_postgres
@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_players_at_two_processes_are_paired(server, person, tmp_path):
    with ForkedServer(tmp_path, server.database) as second, Person(second, "Bob") as bob:
        ann = person("Ann")
        for who in ann, bob:
            who.ask("PUT", "/pairing/a", {"name": "A stranger"})
        assert bob.open(table_of(ann, bob)).state["you"]["seats"]


@pytest.mark.parametrize(("minutes_apart", "paused"), [(1, True), (31, False)])
def test_a_second_no_show_soon_after_the_first_pauses_the_searches(
    server, person, minutes_apart, paused
):
    ann = person("Ann")
    for request, other in ("a", person("Bob")), ("b", person("Cy")):
        server.skip(60 * minutes_apart)
        for who in ann, other:
            who.ask("PUT", f"/pairing/{request}", {"name": "A stranger"})
        tab = other.open(table_of(ann, other, request=request))
        tab.do("ready")
        ann.ask("DELETE", f"/tables/{tab.state['id']}")
        tab.until(lambda state: state["called_off"])
    if paused:
        refused = ann.http.put("/api/pairing/c", json={})
        assert (refused.status_code, refused.json()["code"]) == (403, "no-shows")
        assert "in 5 min" in refused.text
        assert other.ask("PUT", "/pairing/c", {"pace": "quick"})["status"] == "waiting"
        server.skip(5 * 60)
    assert ann.ask("PUT", "/pairing/c", {})["status"] == "waiting"
