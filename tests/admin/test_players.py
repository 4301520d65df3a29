"""Finding, renaming, banning and deleting players while the server runs."""

import subprocess
import sys

import pytest

from tests.support.databases import needs_postgres, on_each_database
from tests.support.forked import ForkedServer
from tests.support.people import Person, Tab
from tilerummy.cli.admin.terminal import quoted
from tilerummy.store.changes import Resignation

from .support import PAGE, closed_with, eventually, id_of


def named(person, name):
    person.ask("PATCH", "/profile", {"name": name})
    return person


def is_banned(person):
    return person.refusal("GET", "/profile") == (403, "banned")


def test_a_name_that_repeats_is_never_guessed_at(admin, server, person):
    name = f"Ζωή {server.family[:6]}"
    ann, bob = named(person("Ann"), name), named(person("Bob"), name)
    for command in (["ban"], ["delete"], ["rename"]):
        said = admin.refused(*command, name.upper(), *["X"] * (command == ["rename"]), "--yes")
        assert "Several players" in said
        assert id_of(server, "Ann") in said and id_of(server, "Bob") in said
    assert id_of(server, "Ann") in admin("find", f"ωη  {server.family[:4]}")
    assert "No player has" in admin.refused("ban", name[:-1], "--yes")
    assert "Nothing has changed" in admin.refused("ban", id_of(server, "Bob"), typed="n\n")
    admin("rename", id_of(server, "Bob"), " Bob ", typed="yes\n")
    admin("ban", name, "--yes")
    eventually(lambda: is_banned(ann))
    assert bob.ask("GET", "/profile")["name"] == "Bob"


@pytest.mark.parametrize(
    "text", ["\x1b[2J", "a\rb", "\u202eevil", "\x9b31m", "a\u200b", "” (0123)"]
)
def test_players_text_cannot_steer_the_terminal(text):
    inside = quoted(text)[1:-1]
    assert inside.isprintable() and "<U+" in inside and "”" not in inside


@on_each_database
def test_a_rename_shows_at_open_tables_and_in_others_records(admin, server, person):
    server.deal(seats=("Ann", "Bob"), moves=[Resignation(seat=1)])
    table_id = server.deal(seats=("Ann", "Bob"))
    ann, bob = named(person("Ann"), "Rude"), person("Bob")
    tab = bob.open(table_id)
    assert "1 to 24" in admin.refused("rename", id_of(server, "Ann"), "x" * 25, "--yes")
    admin("rename", id_of(server, "Ann"), "Άννα", "--yes")
    tab.until(lambda state: state["seats"][0]["name"] == "Άννα")
    assert ann.ask("GET", "/profile")["name"] == "Άννα"
    results = bob.http.get("/api/results").text
    assert "Άννα" in results and "Ann" not in results


@on_each_database
def test_a_ban_ends_games_among_strangers_and_spares_the_familys(admin, server, person):
    public = server.deal(seats=("Ann", "Bob"), listed=True, turn_days=3)
    private = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann"), person("Bob")
    open_table = ann.create("me", "open", listed=True, turn_days=3)
    hers, his = ann.open(private), bob.open(public)
    assert "will lose: 1" in admin("ban", id_of(server, "Ann"), "--reason", "<b>Rude", "--yes")

    assert closed_with(hers) == closed_with(Tab(ann.socket(private))) == ("banned", 4404)
    assert his.until(lambda state: state["status"] == "finished")
    eventually(lambda: bob.http.get(f"/api/tables/{open_table}/invite").status_code == 404)
    page = ann.http.get(f"/t/{private}", headers=PAGE)
    assert (
        page.status_code == 403 and "You are banned" in page.text and "&lt;b&gt;Rude" in page.text
    )
    assert id_of(server, "Ann") in admin("find", "--banned", "--all")

    admin("unban", id_of(server, "Ann"))
    eventually(lambda: not is_banned(ann))
    assert ann.open(private).state["status"] == "playing"
    assert "not banned" in admin.refused("unban", id_of(server, "Ann"))


@on_each_database
def test_a_ban_outlasts_signing_in_and_deleting(admin, server, person):
    ann, phone, clean = named(person("Ann"), "Ann"), person().visit(), person("Bob")
    server.deal(seats=("Bob", "easy"))
    hers, his = (each.ask("POST", "/recovery-code", {})["code"] for each in (ann, clean))
    phone.ask("POST", "/sign-in", {"code": hers, "merge": True})
    admin("ban", id_of(server, "Ann"), "--yes")
    eventually(lambda: is_banned(ann) and is_banned(phone))

    assert ann.refusal("POST", "/sign-in", {"code": his, "merge": True}) == (403, "banned")
    refused = clean.refusal("POST", "/sign-in", {"code": hers, "merge": True})
    assert refused == (403, "banned-profile")
    third = person().visit()
    third.ask("POST", "/sign-in", {"code": hers, "merge": True})
    assert is_banned(third)
    assert third.ask("GET", "/profile/download")["data"]["profiles"][0]["name"] == "Ann"
    assert third.http.delete("/api/profile").status_code == 204
    assert ann.ask("GET", "/profile/download")["data"]["profiles"] == []
    assert all(map(is_banned, (ann, phone, third))) and not is_banned(clean)

    assert "(deleted)" in admin("unban", id_of(server, "Ann"))
    eventually(lambda: not any(map(is_banned, (ann, phone, third))))


@on_each_database
def test_deleting_a_player_signs_them_out_and_resigns_their_games(admin, server, person):
    table_id = server.deal(seats=("Ann", "Bob"))
    ann = named(person("Ann"), "Ann")
    hers, his = ann.open(table_id), person("Bob").open(table_id)
    admin("delete", id_of(server, "Ann"), "--yes")
    assert closed_with(hers) == ("signed-out", 4404)
    his.until(lambda state: state["status"] == "finished")
    assert ann.ask("GET", "/profile")["name"] == "" and not ann.ask("GET", "/tables")["tables"]
    assert "No player has" in admin.refused("delete", id_of(server, "Ann"), "--yes")


def test_a_stopped_server_follows_when_it_starts(admin, server, person):
    table_id = server.deal(seats=("Ann", "Bob"), listed=True, turn_days=3)
    server.stop()
    admin("ban", id_of(server, "Ann"), "--yes")
    server.start()
    assert is_banned(person("Ann"))
    person("Bob").open(table_id).until(lambda state: state["status"] == "finished")


@needs_postgres
@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_ban_reaches_every_process(admin, server, tmp_path):
    table_id = server.deal(seats=("Ann", "Bob"))
    with ForkedServer(tmp_path, server.database) as other, Person(server, "Ann") as ann:
        tabs = [ann.open(table_id, each) for each in (server, other)]
        admin("ban", id_of(server, "Ann"), "--yes")
        assert [closed_with(tab) for tab in tabs] == [("banned", 4404)] * 2


def test_help_imports_none_of_the_work():
    script = "import sys, tilerummy.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "tilerummy.cli.admin" in loaded.split()
    assert not {"sqlalchemy", "pydantic", "numba", "tilerummy.admin"} & {*loaded.split()}
