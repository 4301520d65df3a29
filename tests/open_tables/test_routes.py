"""Finding a table on the club's list, following the list, and sitting down."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.club import PUBLIC, Follower, empty_the_list, listed, open_table
from tests.support.databases import needs_postgres, on_each_database
from tests.support.forked import ForkedServer
from tests.support.server import secret_of
from tilerummy.bots import RATINGS
from tilerummy.web.players import hashed


@pytest.fixture(autouse=True)
def empty_list(server, person):
    empty_the_list(server, person)


def test_the_list_names_no_private_table_code_or_player(server, person):
    ann, bob = person("Ann"), person("Bob")
    private = [ann.create("me", "open"), server.deal(seats=("Ann", "Bob"))]
    table = open_table(ann, "Ann", "open", "bot", preset="classic", options={"opening_minimum": 40})
    game = server.deal(seats=("Bob", "Cy"), paired=True)
    found = listed(person(), lambda found: found["games"])
    assert (found["open"], found["games"], found["mine"]) == ([table], [game], [])
    row = found["rows"][0]
    assert [(seat["kind"], seat["name"], seat["rating"]) for seat in row["seats"]] == [
        ("person", "Ann", None),
        ("open", "", None),
        ("bot", "", RATINGS["classic"]["normal"]),
    ]
    assert row["rules"]["opening_minimum"] == 40 and row["settings"]["turn_seconds"] == 60
    players = [hashed(secret_of(name, server.family))[:8] for name in ("Ann", "Bob", "Cy")]
    hidden = [*private, *players, ann.code(table), bob.code(game)]
    assert [each for each in hidden if each in json.dumps(found)] == []
    assert listed(ann)["mine"] == [table]
    spectator = person().open(game).state
    assert (spectator["you"]["rack"], spectator["round"]["racks"]) == ([], None)


@on_each_database
def test_of_several_who_tap_at_once_one_sits_down_and_may_tap_again(person):
    table, guests = open_table(person("Ann"), "Ann"), [person().visit() for _ in range(4)]
    path = f"/club/tables/{table}/join"
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda guest: guest.refusal("POST", path, {}), guests))
    assert sorted(answers, key=str) == [(200, None), *[(409, "seat-gone")] * 3]
    assert guests[answers.index((200, None))].ask("POST", path, {}) == {"id": table}


def test_the_list_seats_nobody_at_a_table_that_is_not_open(server, person):
    ann, guest = person("Ann"), person().visit()
    unlisted = open_table(ann, "Ann")
    ann.open(unlisted).do("configure", settings={"listed": False})
    for table in unlisted, ann.create("me", "open"), server.deal(paired=True):
        assert guest.refusal("POST", f"/club/tables/{table}/join", {}) == (409, "seat-gone")
    assert guest.refusal("POST", "/club/tables/nonsense/join", {}) == (404, "no-table")
    without_cookie = person(Origin=server.url)
    path = f"/club/tables/{open_table(ann, 'Ann')}/join"
    assert without_cookie.refusal("POST", path, {}) == (403, "no-cookie")


def test_followers_are_all_sent_the_same_and_only_what_has_changed(person):
    ann, bob = person("Ann"), person("Bob")
    first, second = open_table(ann, "Ann", "open", "open"), open_table(bob, "Bob", turn_days=1)
    listed(ann, lambda found: len(found["open"]) == 2)
    followers = [Follower(person().visit()) for _ in range(3)]
    person().ask("POST", f"/club/tables/{first}/join", {"name": "Cy"})
    for follower in followers:
        news = follower.until(lambda news: "Cy" in str(news["rows"]))
        assert (news["open"], [row["id"] for row in news["rows"]]) == ([first, second], [first])
        assert follower.rows[first]["seats"][1]["name"] == "Cy"
    assert len({follower.heard[-1] for follower in followers}) == 1


def test_a_live_table_is_listed_only_while_its_host_is_in(server, person):
    ann, bob, follower = person("Ann"), person("Bob"), Follower(person().visit())
    kept, left = open_table(ann, "Ann"), open_table(bob, "Bob")
    ann.open(kept)
    person().visit().open(left)
    follower.until(lambda news: len(news["open"]) == 2)
    server.skip(31)
    follower.until(lambda news: news["open"] == [kept])
    bob.open(left)
    follower.until(lambda news: len(news["open"]) == 2)


@needs_postgres
@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_the_list_follows_what_happens_in_another_process(server, person, tmp_path):
    with ForkedServer(tmp_path, server.database) as second:
        follower, ann = Follower(person().visit(), second), person("Ann")
        table = open_table(ann, "Ann")
        follower.until(lambda news: news["open"] == [table])
        person().ask("POST", f"/club/tables/{table}/join", {})
        follower.until(lambda news: (news["open"], news["games"]) == ([], [table]))
        ann.ask("DELETE", f"/tables/{table}")
        follower.until(lambda news: not news["games"])
    assert "Traceback" not in second.log, second.log


def test_the_socket_refuses_other_sites_takes_no_messages_and_is_limited(person):
    with pytest.raises(InvalidStatus):
        Follower(person(Origin="https://elsewhere.example"))
    talker = Follower(person().visit())
    talker.socket.send("hello")
    with pytest.raises(ConnectionClosed):
        talker.until(lambda _: False)
    crowd = person().visit()
    answers = [Follower(crowd).latest for _ in range(101)]
    assert [answer.get("code") for answer in answers[99:]] == [None, "too-many-sockets"]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/club/tables"),
        ("POST", "/club/tables/{table}/join"),
        ("POST", "/tables/{table}/join"),
        ("POST", "/invitations/{code}"),
    ],
)
def test_requests_are_limited(person, method, path):
    ann = person("Ann")
    table = open_table(ann, "Ann")
    path = path.format(table=table, code=ann.code(table))
    assert any(ann.refusal(method, path, {}) == (429, "too-fast") for _ in range(500))


@pytest.mark.parametrize("server_options", [(), PUBLIC], ids=["family", "public"])
def test_the_home_page_leads_to_the_club_only_if_there_is_something_there(person, server_options):
    ann, bob = person("Ann"), person("Bob")
    quiet = bob.http.get("/").text
    assert ('href="/club"' in quiet, "open table" in quiet) == (bool(server_options), False)
    open_table(ann, "Ann")
    listed(bob, lambda found: found["open"])
    assert "1 open table<" in bob.http.get("/").text
    assert "open table" not in ann.http.get("/").text
    ann.ask("PUT", "/pairing/search", {"name": "Ann", "preset": "classic", "pace": "quick"})
    assert ("looking for a game" in bob.http.get("/").text) == bool(server_options)
    ann.ask("DELETE", "/pairing/search")
