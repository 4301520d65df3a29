"""Profiles: adding, merging and signing out devices, getting back in, and leaving for good."""

import json
import re

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from tests.support.forked import ForkedServer
from tests.support.people import on_turn
from tilerummy.profiles import devices, succession
from tilerummy.profiles.codes import DEVICE_CODE_MINUTES
from tilerummy.store.database import connect, writing
from tilerummy.store.record import GameRecord
from tilerummy.store.schema import metadata
from tilerummy.web.players import COOKIE, hashed


@pytest.fixture
def engine(server):
    engine = connect(server.database)
    yield engine
    engine.dispose()


def device_code(person):
    return person.ask("POST", "/devices/code", {})["code"]


def sign_in(person, code, **options):
    return person.ask("POST", "/sign-in", {"code": code, **options})


def games(person):
    return {table["id"] for table in person.ask("GET", "/tables")["tables"]}


def delete(person, path):
    assert person.http.delete(f"/api{path}").status_code == 204


def other_device(person):
    (other,) = [each for each in person.ask("GET", "/devices")["devices"] if not each["this"]]
    return other


def assert_closed(tab, code):
    assert tab.next("refused")["code"] == code
    with pytest.raises(ConnectionClosed):
        tab.next("state")


def test_a_cookie_from_before_profiles_is_one_with_its_games_and_its_name(server, person):
    table, ann = server.deal(), person("Ann")
    assert games(ann) == {table}
    assert ann.ask("GET", "/profile")["name"] == "Ann"
    assert [each["this"] for each in ann.ask("GET", "/devices")["devices"]] == [True]


def test_a_profile_learns_from_its_first_seat_and_then_names_the_next(person):
    ann = person(**{"Accept-Language": "el"}).visit()
    ann.ask("POST", "/tables", {"seats": [{"kind": "me", "name": "Άννα"}, {"kind": "open"}]})
    assert ann.ask("GET", "/profile") == {"name": "Άννα", "picture": "", "language": "el"}
    ann.ask("PATCH", "/profile", {"picture": "owl"})
    seat = ann.open(ann.create("me", "open")).state["seats"][0]
    assert (seat["name"], seat["picture"]) == ("Άννα", "owl")
    ann.http.post("/api/preferences", json={"language": "en"}).raise_for_status()
    assert ann.ask("GET", "/profile")["language"] == "en"


def test_a_new_name_and_picture_show_at_running_tables_on_my_own_seat_only(server, person):
    table = server.deal(seats=("Ann", "Bob"))
    bob = person("Bob").open(table)
    person("Ann").ask("PATCH", "/profile", {"name": " Anna ", "picture": "fox"})
    seats = bob.sync()["seats"]
    assert [(seat["name"], seat["picture"]) for seat in seats] == [("Anna", "fox"), ("Bob", "")]
    assert person("Ann").refusal("PATCH", "/profile", {"picture": "../x"}) == (400, "malformed")


def test_two_devices_stay_in_and_take_turns_at_one_seat(server, person, rng):
    table, phone, laptop = server.deal(seats=("Ann", "Bob")), person("Ann"), person().visit()
    assert sign_in(laptop, device_code(phone).lower().replace("-", " "))["name"] == "Ann"
    first, second = phone.open(table), laptop.open(table)
    first.do("draw", stack=0)
    assert second.sync()["you"] == first.state["you"]
    second.do("discard", tile=second.state["you"]["drawn"])
    assert not on_turn(first.sync())
    assert first.state["spectators"] == 0


def test_a_merge_joins_the_lists_and_leaves_both_seats_at_a_table_of_both(server, person):
    both, hers, his = (
        server.deal(seats=seats) for seats in [("Bob", "Ann", "Cy"), ("Ann", "Cy"), ("Bob", "Cy")]
    )
    ann, bob = person("Ann"), person("Bob")
    code, watching = device_code(ann), bob.open(his)
    preview = bob.ask("POST", "/sign-in/preview", {"code": code})
    assert (preview["games"], preview["shared_tables"]) == (2, 1)
    assert preview["profile"]["name"] == "Ann"
    assert games(ann) == {both, hers}
    sign_in(bob, code)
    assert_closed(watching, "signed-in")
    assert games(ann) == games(bob) == {both, hers, his}
    you = ann.open(both).state["you"]
    assert (you["seats"], you["rack"], you["host"]) == ([0, 1], [], True)
    assert ann.open(his).state["you"]["rack"] == watching.state["you"]["rack"]


def test_switching_without_a_merge_leaves_the_old_profile_to_its_other_devices(server, person):
    hers, his = server.deal(), server.deal(seats=("Bob", "easy"))
    ann, bob, family_laptop = person("Ann"), person("Bob"), person().visit()
    sign_in(family_laptop, device_code(ann))
    code = device_code(bob)
    assert family_laptop.ask("POST", "/sign-in/preview", {"code": code})["other_ways_in"]
    sign_in(family_laptop, code, merge=False)
    assert (games(ann), games(bob), games(family_laptop)) == ({hers}, {his}, {his})


def test_a_device_code_works_once_but_its_lost_answer_can_be_asked_for_again(person):
    ann, laptop = person("Ann"), person().visit()
    code = ann.ask("POST", "/devices/code", {"id": "a"})["code"]
    assert ann.ask("POST", "/devices/code", {"id": "a"})["code"] == code
    assert sign_in(laptop, code) == sign_in(laptop, code)
    assert person().refusal("POST", "/sign-in", {"code": code}) == (404, "wrong-code")
    delete(ann, f"/devices/{other_device(ann)['id']}")
    assert laptop.refusal("POST", "/sign-in", {"code": code}) == (404, "wrong-code")


def test_a_device_code_ends_with_the_next_with_time_and_with_its_device(server, person):
    ann = person("Ann")
    first, second = device_code(ann), device_code(ann)
    assert person().refusal("POST", "/sign-in", {"code": first}) == (404, "wrong-code")
    server.skip(DEVICE_CODE_MINUTES * 60 + 1)
    assert person().refusal("POST", "/sign-in", {"code": second}) == (404, "expired-code")
    third = device_code(ann)
    delete(ann, f"/devices/{ann.ask('GET', '/devices')['devices'][0]['id']}")
    assert person().refusal("POST", "/sign-in", {"code": third}) == (404, "wrong-code")


def test_wrong_codes_are_limited_and_right_ones_cost_nothing(person):
    code, guesser = device_code(person("Ann")), person().visit()
    for _ in range(12):
        guesser.ask("POST", "/sign-in/preview", {"code": code})
    guesses = ["BCDF-GHJK", "B" * 20, "", "\0", "κωδικός", "x" * 100] * 2
    statuses = [guesser.refusal("POST", "/sign-in/preview", {"code": g})[0] for g in guesses]
    assert statuses == [404] * 10 + [429] * 2
    assert guesser.refusal("POST", "/sign-in", {"code": code}) == (429, "too-many-guesses")


@pytest.mark.parametrize("first_device_goes", [True, False])
def test_a_device_that_is_signed_out_loses_its_socket_and_its_games(
    server, person, first_device_goes
):
    table, phone, laptop = server.deal(), person("Ann"), person().visit()
    sign_in(laptop, device_code(phone))
    stays, goes = (laptop, phone) if first_device_goes else (phone, laptop)
    kept, lost = stays.open(table), goes.open(table)
    delete(person().visit(), f"/devices/{other_device(stays)['id']}")
    assert lost.sync()["you"]["rack"]
    delete(stays, f"/devices/{other_device(stays)['id']}")
    assert_closed(lost, "signed-out")
    assert (games(goes), goes.open(table).state["you"]["rack"]) == (set(), [])
    assert kept.sync()["you"]["rack"]


def test_signing_out_reaches_a_socket_on_another_process(server, person, tmp_path):
    if "postgresql" not in server.database:
        pytest.skip("SQLite serves one process")
    table, phone, laptop = server.deal(), person("Ann"), person().visit()
    sign_in(laptop, device_code(phone))
    with ForkedServer(tmp_path, server.database) as second:
        tab = laptop.open(table, second)
        delete(phone, f"/devices/{other_device(phone)['id']}")
        assert_closed(tab, "signed-out")


def test_the_recovery_code_lasts_until_it_is_replaced_and_no_secret_is_stored(
    server, person, engine
):
    table, ann = server.deal(), person("Ann")
    code, short = ann.ask("POST", "/recovery-code", {})["code"], device_code(ann)
    server.skip(400 * 24 * 3600)
    for _ in range(2):
        newcomer = person().visit()
        sign_in(newcomer, code)
        assert games(newcomer) == {table}
    with engine.connect() as connection:
        stored = str([connection.execute(select(t)).all() for t in metadata.sorted_tables])
    for secret in (code, short, ann.http.cookies[COOKIE]):
        assert secret not in stored
        assert secret.replace("-", "") not in stored
    ann.ask("POST", "/recovery-code", {})
    assert person().refusal("POST", "/sign-in", {"code": code}) == (404, "wrong-code")


def test_a_merge_that_a_crash_cut_short_is_finished_after_the_restart(server, person, engine):
    table, ann, bob = server.deal(seats=("Bob", "Cy")), person("Ann"), person("Bob")
    her, him = (hashed(each.http.cookies[COOKIE]) for each in (ann, bob))
    server.kill()
    with writing(engine) as connection:
        devices.enrol(connection, him, "")
        succession.merge(connection, him, her)
    server.start()
    ann.poll("/tables", lambda answer: [each["id"] for each in answer["tables"]] == [table])


def test_passkeys_need_a_named_site_and_what_is_no_passkey_is_refused(server, person):
    assert person().visit().refusal("POST", "/passkeys/challenge") == (409, "no-passkeys")
    host = f"localhost:{server.port}"
    ann = person(Host=host, Origin=f"http://{host}").visit()
    ann.ask("POST", "/passkeys/challenge")
    response = {"clientDataJSON": "e30", "attestationObject": "AA"}
    made_up = {"id": "AA\0", "rawId": "AA", "type": "public-key", "response": response}
    for text in ("", "[]", "{}", json.dumps(made_up)):
        assert ann.refusal("POST", "/passkeys", {"passkey": text}) == (400, "bad-passkey")
        assert ann.refusal("POST", "/sign-in", {"passkey": text}) == (400, "bad-passkey")
    delete(ann, "/passkeys/%00")


def test_the_download_has_finished_games_whole_and_no_tile_of_a_running_one(server, person):
    running, finished = server.deal(seats=("Ann", "Bob")), server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann"), person("Bob")
    bob.open(finished).do("resign")
    ann.ask("PATCH", "/profile", {"picture": "cat"})
    ann.ask("POST", "/recovery-code", {})
    download = ann.ask("GET", "/profile/download")
    assert download["data"]["profiles"] == [{"name": "Ann", "picture": "cat", "language": "en"}]
    by_id = {game["id"]: game for game in download["games"]}
    assert GameRecord.model_validate(by_id[finished].pop("record")).steps[-1].type == "resign"
    assert by_id[running]["record"] is None
    rest = json.dumps(download)
    assert not re.search(r"\b[RYKB]\d{1,2}\b", rest)
    assert not re.search(r"[0-9a-f]{32}", rest), "No hash, of mine or of another's, is in it"


def test_deleting_a_profile_forgets_it_and_leaves_the_others_their_games(server, person, engine):
    running, finished = server.deal(seats=("Ann", "Bob")), server.deal(seats=("Ann", "Bob"))
    alone, ann, bob, laptop = server.deal(), person("Ann"), person("Bob"), person().visit()
    bob.open(finished).do("resign")
    her = hashed(ann.http.cookies[COOKIE])
    code = ann.ask("POST", "/recovery-code", {})["code"]
    sign_in(laptop, code)
    tab = laptop.open(running)
    delete(ann, "/profile")
    assert_closed(tab, "signed-out")
    assert games(ann) == games(laptop) == set()
    assert ann.ask("GET", "/profile")["name"] == ""
    assert person().refusal("POST", "/sign-in", {"code": code}) == (404, "wrong-code")
    assert bob.refusal("GET", f"/tables/{alone}/export") == (404, "no-table")
    winners = {table["id"]: table["winners"] for table in bob.ask("GET", "/tables")["tables"]}
    assert winners == {running: [1], finished: [0]}
    with engine.connect() as connection:
        for table in metadata.sorted_tables:
            if "player" in table.c and table.name != "successions":
                assert not connection.execute(table.select().where(table.c.player == her)).all()
