"""Every request that changes something can be sent again when its answer is lost."""

import pytest

from tilerummy.web.players import COOKIE

PHONE = {"Host": "192.168.1.20:8642"}
"""How a request looks that came over the home network. It is still sent to loopback."""


def twice(device, method, path, body=None):
    """Nothing of the first answer is kept, not even a cookie. Both must say the same."""
    cookie = device.http.cookies[COOKIE]
    lost = device.ask(method, path, body)
    assert device.http.cookies[COOKIE] == cookie
    assert device.ask(method, path, body) == lost
    return lost


def listed(device):
    return [table["id"] for table in device.ask("GET", "/tables")["tables"]]


@pytest.mark.parametrize("path", ["/", "/new", "/join/BCDFGH", f"/t/{'0' * 20}", "/api/tables"])
def test_the_cookie_comes_before_anything_needs_it(person, path):
    device = person()
    answer = device.http.get(path)
    assert {"private", "no-store"} & set(answer.headers["cache-control"].split(", "))
    secret = device.http.cookies[COOKIE]
    assert device.visit().http.cookies[COOKIE] == secret


def test_making_a_table(person):
    ann, bob = person().visit(), person().visit()
    first = twice(ann, "POST", "/tables", {"id": "a"})["id"]
    assert listed(ann) == [first]
    others = [
        ann.ask("POST", "/tables", {"id": "b"}),
        ann.ask("POST", "/tables", {"id": "a", "settings": {"rounds": 2}}),
        bob.ask("POST", "/tables", {"id": "a"}),
    ]
    assert len({first, *(each["id"] for each in others)}) == 4


def test_taking_a_seat_and_giving_it_up(person):
    ann, bob = person(), person().visit()
    table = ann.create("me", "open", "open")
    twice(bob, "POST", f"/invitations/{ann.code(table)}", {"name": "Bob"})
    host = ann.open(table)
    assert [seat["kind"] for seat in host.state["seats"]] == ["person", "person", "open"]
    twice(bob, "DELETE", f"/tables/{table}")
    assert (host.sync()["revision"], listed(bob)) == (3, [])
    twice(ann, "DELETE", f"/tables/{table}")


def test_removing_a_running_game(server, person):
    table = server.deal(seats=("Ann", "Hal", "Bob"))
    twice(person("Hal"), "DELETE", f"/tables/{table}")
    assert person("Ann").open(table).state["revision"] == 4


def test_moving_to_another_device(person):
    laptop, phone = person(**PHONE), person().visit()
    table = laptop.create("me", "easy", starter=0)
    link = laptop.ask("POST", f"/tables/{table}/carry", {"id": "a"})
    assert laptop.ask("POST", f"/tables/{table}/carry", {"id": "a"}) == link
    claim = f"/tables/{table}/claim", {"token": link["url"].partition("#seat=")[2]}
    twice(phone, "POST", *claim)
    tab = phone.open(table)
    assert len(tab.state["you"]["rack"]) == 14 and tab.events[-1]["change"] == "moved"
    assert laptop.refusal("POST", *claim) == (404, "link-used")


def test_a_browser_that_keeps_no_cookie_is_given_no_seat_to_lose(server, person):
    laptop, phone = person(**PHONE), person(Origin=server.url)
    table = laptop.create("me", "open")
    token = laptop.ask("POST", f"/tables/{table}/carry")["url"].partition("#seat=")[2]
    assert phone.refusal("POST", f"/tables/{table}/claim", {"token": token}) == (403, "no-cookie")
    assert phone.refusal("POST", f"/invitations/{laptop.code(table)}", {}) == (403, "no-cookie")
    assert listed(laptop) == [table]


def test_a_table_that_was_removed_before_the_repeat_is_made_anew(person):
    ann = person().visit()
    table = ann.ask("POST", "/tables", {"id": "a"})["id"]
    ann.ask("DELETE", f"/tables/{table}")
    assert ann.open(ann.ask("POST", "/tables", {"id": "a"})["id"]).state["status"] == "playing"
