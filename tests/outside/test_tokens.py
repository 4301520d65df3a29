"""Making a bot, and what its token can and cannot do."""

import pytest
from sqlalchemy import select

from tests.support.databases import on_each_database
from tilerummy.store.database import connect, reading
from tilerummy.store.schema import metadata
from tilerummy.web.players import COOKIE

from .support import challenge, closed_for_good, new_id, online, ready


def test_a_request_for_a_bot_can_be_repeated_and_only_the_tokens_hash_is_kept(server, person):
    ann, body = person().visit(), {"id": new_id(), "bot_name": f"  Ρομπότ   {new_id()} "}
    token = ann.ask("POST", "/my-bots", body)["token"]
    assert ann.ask("POST", "/my-bots", body)["token"] == token
    [row] = ann.ask("GET", "/my-bots")["bots"]
    assert row["name"] == " ".join(body["bot_name"].split())
    assert (row["has_token"], row["online"]) == (True, False)
    download = ann.http.get("/api/profile/download")
    assert download.json()["data"]["outside_bots"][0]["name"] == row["name"]
    engine = connect(server.database)
    with reading(engine) as connection:
        kept = [connection.execute(select(table)).all() for table in metadata.sorted_tables]
    engine.dispose()
    assert token.removeprefix("rummybot_") not in f"{kept}{download.text}"


def test_names_are_plain_and_unique_and_a_profile_has_few_bots(person, bot):
    ann, taken = person().visit(), bot().name

    def refusal(name):
        return ann.refusal("POST", "/my-bots", {"id": new_id(), "bot_name": name})

    for name in ("", "x", "-rf", "=1+1", "<b>me</b>", "a\u202eb", "x" * 25):
        assert refusal(name) == (400, "bad-bot-name"), name
    for name in (taken.upper(), taken.replace("o", "ó"), "Expert"):
        assert refusal(name) == (409, "bot-name-taken"), name
    for _ in range(5):
        bot(ann)
    assert refusal("One more") == (409, "too-many-bots")


def test_only_its_owner_may_change_a_bot(person, bot):
    thrifty, other = bot().connect(), person().visit()
    path = f"/my-bots/{thrifty.id}"
    assert other.refusal("DELETE", path) == (404, "not-my-bot")
    assert other.refusal("DELETE", f"{path}/token") == (404, "not-my-bot")
    assert other.refusal("POST", f"{path}/token", {"id": new_id()}) == (404, "not-my-bot")
    assert other.ask("GET", "/my-bots")["bots"] == []
    assert thrifty.row["online"]


def test_a_token_is_neither_its_owner_nor_a_cookie(server, person, bot):
    thrifty = bot(person("Ann")).connect()
    table = thrifty.challenge("easy")["table"]
    as_header, as_cookie = person(Authorization=f"Bearer {thrifty.token}"), person()
    as_cookie.http.cookies.set(COOKIE, thrifty.token, domain="127.0.0.1")
    for holder in (as_header, as_cookie):
        assert holder.ask("GET", "/my-bots")["bots"] == []
        assert holder.refusal("DELETE", f"/tables/{table}") == (403, "no-seat")
    assert thrifty.sit(server.deal()).state["you"]["rack"] == []
    assert thrifty.owner.open(table).state["you"]["rack"] == []


@pytest.mark.parametrize("path", ["/api/bot/socket", "/api/tables/{}/socket"])
def test_a_wrong_token_opens_nothing(server, bot, path):
    thrifty = bot()
    thrifty.token = thrifty.token[:-1]
    assert closed_for_good(thrifty.socket(path.format(server.deal()))) == "bad-token"


def test_a_cookie_does_not_open_the_bots_socket(bot):
    thrifty = bot()
    thrifty.token = thrifty.owner.http.cookies[COOKIE]
    assert closed_for_good(thrifty.socket("/api/bot/socket")) == "bad-token"


@on_each_database
def test_replacing_or_revoking_a_token_closes_its_sockets_and_it_never_returns(person, bot):
    thrifty = bot().connect()
    table = challenge(person(), thrifty).json()["id"]
    tab, owner, path = thrifty.sit(table), thrifty.owner, f"/my-bots/{thrifty.id}/token"
    body = {"id": new_id()}
    thrifty.token = owner.ask("POST", path, body)["token"]
    assert [closed_for_good(tab), closed_for_good(thrifty.link)] == ["bad-token"] * 2
    assert owner.ask("POST", path, body)["token"] == thrifty.token
    assert thrifty.connect().link.next("game")["table"] == table

    assert owner.http.delete(f"/api{path}").status_code == 204
    assert closed_for_good(thrifty.link) == "bad-token"
    assert (thrifty.row["has_token"], online(owner, thrifty)) == (False, None)
    assert owner.refusal("POST", path, body) == (409, "old-token")


@on_each_database
@pytest.mark.parametrize("path", ["/api/my-bots/{}", "/api/profile"])
def test_a_bot_that_goes_or_whose_owner_does_resigns_and_frees_its_name(person, bot, path):
    thrifty, ann = bot().connect(), person()
    table = challenge(ann, thrifty).json()["id"]
    thrifty.sit(table)
    tab = ready(ann.open(table))
    assert thrifty.owner.http.delete(path.format(thrifty.id)).status_code == 204
    assert closed_for_good(thrifty.link) == "bad-token"
    assert tab.until(lambda state: state["status"] == "finished")["sheet"]["leaders"] == [0]
    ann.ask("POST", "/my-bots", {"id": new_id(), "bot_name": thrifty.name})


def test_a_bot_follows_its_owner_through_a_merge(person, bot):
    thrifty, heir = bot().connect(), person().visit()
    code = heir.ask("POST", "/recovery-code", {"id": new_id()})["code"]
    thrifty.owner.ask("POST", "/sign-in", {"code": code, "merge": True})
    assert [row["name"] for row in heir.ask("GET", "/my-bots")["bots"]] == [thrifty.name]
    sibling = bot(heir).connect()
    table = thrifty.challenge(sibling)["table"]
    assert not thrifty.sit(table).state["settings"]["rated"]
