"""Where profiles, tables and records meet: merges, deletions and rematches."""

import threading
import time

import pytest

from tilerummy.profiles import devices, succession
from tilerummy.store.database import StoreError, reading, writing
from tilerummy.web.guard.limits import Rate
from tilerummy.web.routes import keepsakes


def test_a_cookie_from_before_profiles_keeps_its_name_when_a_device_joins_it(site):
    site.deal("Ann", "easy")
    site["Laptop"].ask("PATCH", "/profile", {"name": "Guest", "picture": "owl"})
    site.merge("Laptop", "Ann")
    assert site["Laptop"].ask("GET", "/profile") == {
        "name": "Ann",
        "picture": "owl",
        "language": "en",
    }


@pytest.mark.parametrize("merge", [True, False])
def test_lost_devices_that_fill_a_profile_do_not_lock_its_player_out(site, monkeypatch, merge):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    table, code = site.deal("Ann", "easy"), site["Ann"].ask("POST", "/recovery-code", {})["code"]
    tab = site["Ann"].open(table)
    for name in ("Second", "Third"):
        site[name].ask("POST", "/sign-in", {"code": code, "merge": merge})
    assert tab.next("refused")["code"] == "signed-out"
    lists = [site[name].ask("GET", "/tables")["tables"] for name in ("Ann", "Second", "Third")]
    assert [*map(len, lists)] == [0, 1, 1]


def test_a_merge_leaves_nobody_shutting_themselves_out(site):
    site.won("Ann", "Bob")
    ann = site["Ann"]
    (bob,) = ann.ask("GET", f"/tables/{ann.create('me', 'open')}/companions")["people"]
    ann.http.put(f"/api/stopped-senders/{bob['key']}").raise_for_status()
    assert len(ann.ask("GET", "/record")["stopped"]) == 1
    site.merge("Bob", "Ann")
    assert ann.ask("GET", "/record")["stopped"] == []


def test_a_seat_that_reaches_a_profile_just_after_its_deletion_is_given_up_too(site, monkeypatch):
    table, rooms = site.deal("Bob", "Cy"), site.services.rooms
    find_room = rooms.room

    async def after_the_deletion(table_id):
        monkeypatch.setattr(rooms, "room", find_room)
        await site.services.directory.delete(site.player("Ann"), "")
        return await find_room(table_id)

    monkeypatch.setattr(rooms, "room", after_the_deletion)
    site.merge("Bob", "Ann")
    for name in ("Bob", "Ann"):  # As any process does within half a minute.
        site.run(succession.finish(rooms, site.player(name)))
    assert site["Cy"].open(table).state["status"] == "finished"


def test_a_device_that_joins_a_profile_while_another_process_deletes_it_is_signed_out(site):
    ann, bob = site.player("Ann"), site.player("Bob")

    def delete():
        with writing(site.engine) as connection:
            succession.delete(connection, devices.enrol(connection, ann, "").player)

    deleting = threading.Thread(target=delete)
    with writing(site.engine) as connection:
        succession.merge(connection, devices.enrol(connection, bob, "").player, ann)
        deleting.start()
        time.sleep(0.2)
    deleting.join()
    with reading(site.engine) as connection:
        assert devices.of_player(connection, ann) == []


def test_a_rematch_that_is_removed_and_asked_for_again_has_a_result_of_its_own(site):
    ann = site["Ann"]
    tab = ann.open(site.left_to("Ann", "Bob"))
    for _ in range(2):
        tab.do("rematch")
        for name in ("Ann", "Bob"):
            site[name].ask("DELETE", f"/tables/{tab.state['rematch']}")
    assert len(ann.ask("GET", "/results")["games"]) == 3


def test_a_new_name_that_was_cut_short_reaches_every_table_when_it_is_sent_again(site, monkeypatch):
    table, ann = site.deal("Ann", "Ann", "Bob"), site["Ann"]

    async def away(_):
        raise StoreError

    with monkeypatch.context() as patch:
        patch.setattr(site.services.rooms, "room", away)
        assert ann.refusal("PATCH", "/profile", {"name": "Anna"}) == (503, "not-saved")
    for _ in range(2):
        ann.ask("PATCH", "/profile", {"name": "Anna"})
    assert [seat["name"] for seat in ann.open(table).state["seats"]] == ["Anna", "Ann", "Bob"]


@pytest.mark.parametrize(
    ("method", "path", "bodies"),
    [
        ("DELETE", "/pads/a", [None]),
        ("DELETE", "/rules/a", [None]),
        ("PUT", "/rules/a", [{"name": name, "preset": "greek", "options": {}} for name in "ab"]),
    ],
)
def test_changes_to_pads_and_named_rules_are_limited(site, monkeypatch, method, path, bodies):
    monkeypatch.setattr(keepsakes, "CHANGES", Rate("too-fast", per_second=0.001, burst=2))
    ask = site["Ann"].http.request
    answers = [ask(method, f"/api{path}", json=body) for body in (bodies * 3)[:3]]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
