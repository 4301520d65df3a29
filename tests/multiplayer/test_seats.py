"""The lobby, invitations, absent players, and seats that change hands."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tests.support.people import AWAY_SECONDS, play_round
from tilerummy.store.database import connect
from tilerummy.store.schema import metadata
from tilerummy.web.players import COOKIE

PHONE = {"Host": "192.168.1.20:8642"}
"""How a request looks that came over the home network. It is still sent to loopback."""


def test_friends_join_by_code_and_finish_a_round(person, rng):
    ann, bob = person(), person()
    table = ann.create("me", "open", "open", "easy", starter=3)
    host = ann.open(table)
    code = ann.code(table)
    assert bob.refusal("GET", f"/tables/{table}/invite") == (403, "no-seat")
    assert bob.ask("GET", f"/invitations/{code[:3].lower()}-{code[3:]}")["status"] == "lobby"
    assert bob.join(code, " <b>Μπάμπης</b> ") == bob.join(code, "Twice") == table
    guest = bob.open(table)
    assert [seat["name"] for seat in guest.state["seats"]] == ["", "<b>Μπάμπης</b>", "", ""]
    assert guest.attempt("start")["code"] == "host-only"
    assert guest.attempt("draw", stack=0)["code"] == "not-started"
    assert host.attempt("start")["code"] == "stale"

    host.do("start")
    assert len(host.state["seats"]) == 3 and host.events[0]["seat"] == 2
    assert host.attempt("configure", settings={})["code"] == "started"
    play_round([host, guest], rng)
    assert host.state["sheet"] == guest.state["sheet"]


def test_one_seat_goes_to_one_of_many_who_want_it(person):
    ann = person()
    code = ann.code(ann.create("me", "open"))
    with ThreadPoolExecutor(6) as pool:
        guests = [person() for _ in range(6)]
        answers = pool.map(lambda guest: guest.refusal("POST", f"/invitations/{code}", {}), guests)
    assert sorted(answers, key=str) == [(200, None)] + [(409, "table-full")] * 5


@pytest.mark.parametrize(("options", "usual"), [({}, 106), ({"tiles": 160}, 160)])
def test_the_set_follows_the_seats_unless_the_host_chose_it(person, options, usual):
    ann = person()
    host = ann.open(ann.create("me", "easy", "open", "open", options=options))
    for occupant, tiles in [({"kind": "open"}, 160), (None, usual), ({"kind": "open"}, 160)]:
        host.do("set_seat", seat=4, occupant=occupant)
        assert host.state["rules"]["tiles"] == tiles
    host.do("start")
    assert (host.state["rules"]["tiles"], host.state["settings"]["options"]) == (usual, options)


def test_the_host_arranges_six_seats_only_with_the_larger_set(person):
    ann = person()
    small_set = {"options": {"tiles": 106}}
    host = ann.open(ann.create("me", "open", "open", "open", **small_set))
    refused = host.attempt("set_seat", seat=4, occupant={"kind": "bot"})
    assert "2 to 4 players" in refused["message"]
    host.do("configure", settings={"rounds": 3})
    for seat in (1, 2, 3, 4, 5):
        host.do("set_seat", seat=seat, occupant={"kind": "me", "name": str(seat)})
    assert host.attempt("configure", settings=small_set)["code"] == "bad-input"
    host.do("rename", seat=0, name="Ann")
    host.do("start")
    assert host.state["round"]["rack_sizes"] == [14] * 6
    assert [seat["name"] for seat in host.state["seats"]] == ["Ann", *"12345"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "set_seat", "seat": 0, "occupant": {"kind": "bot"}}, "host-seat"),
        ({"type": "set_seat", "seat": 3, "occupant": {"kind": "bot"}}, "bad-seat"),
        ({"type": "set_seat", "seat": 1, "occupant": None}, "bad-input"),
        ({"type": "free_seat", "seat": 0}, "host-seat"),
        ({"type": "free_seat", "seat": 1}, "bad-seat"),
        ({"type": "rename", "seat": 1, "name": "Me"}, "not-your-seat"),
        ({"type": "configure", "settings": {"starter": 2}}, "bad-seat"),
        ({"type": "configure", "settings": {"options": {"jokers": 9}}}, "bad-input"),
        ({"type": "start"}, "bad-input"),
    ],
)
def test_a_lobby_refuses_what_could_not_be_played(person, command, code):
    ann = person()
    host = ann.open(ann.create("me", "open"))
    assert host.attempt(**command)["code"] == code
    assert host.sync()["revision"] == 1


def test_a_table_waits_and_a_bot_minds_the_seat_until_the_player_is_back(server, person):
    table = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann").open(table), person("Bob").open(table)
    assert bob.attempt("mind", seat=0)["code"] == "player-present"
    ann.socket.close()
    assert bob.until(lambda state: not state["seats"][0]["present"])["revision"] == 2
    assert person().open(table).attempt("mind", seat=0)["code"] == "no-seat"

    assert bob.attempt("mind", seat=0)["code"] == "too-soon"
    server.skip(AWAY_SECONDS)
    bob.do("mind", seat=0)
    bob.until(lambda state: state["round"]["turn"] == 1)
    person("Ann").open(table)
    assert bob.until(lambda state: not state["seats"][0]["minded"])["seats"][0]["present"]


def test_a_private_link_moves_a_seat_once_and_no_secret_is_kept(server, person):
    laptop, phone = person(**PHONE), person()
    table = laptop.create("me", "easy", starter=0)
    secret = next(iter(laptop.http.cookies.jar)).value
    before = laptop.open(table)
    rack = before.state["you"]["rack"]
    link = laptop.ask("POST", f"/tables/{table}/carry")
    address, token = link["url"].split("#seat=")
    assert address == f"http://{PHONE['Host']}/t/{table}" and link["qr"].startswith(
        "data:image/svg"
    )

    claim = f"/tables/{table}/claim"
    assert phone.refusal("POST", claim, {"token": token[::-1]}) == (404, "link-used")
    phone.ask("POST", claim, {"token": token})
    assert person().refusal("POST", claim, {"token": token}) == (404, "link-used")
    after = phone.open(table)
    assert after.state["you"]["rack"] == rack and after.state["you"]["host"]
    assert before.sync()["you"]["rack"] == [] and laptop.ask("GET", "/tables")["tables"] == []

    engine = connect(server.database)
    with engine.connect() as connection:
        saved = [connection.execute(select(each)).all() for each in metadata.sorted_tables]
    engine.dispose()
    everything = (
        f"{[[*map(tuple, rows)] for rows in saved]} {server.log} {before.heard + after.heard}"
    )
    assert table in everything
    assert not any(each in everything for each in (token, secret, phone.http.cookies[COOKIE]))


def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(person):
    plain = person().http.post("/api/tables", json={}).headers["set-cookie"]
    assert "HttpOnly" in plain and "SameSite=lax" in plain and "Secure" not in plain
    behind_tls = person(**{"X-Forwarded-Proto": "https"}).http.post("/api/tables", json={})
    assert "Secure" in behind_tls.headers["set-cookie"]
