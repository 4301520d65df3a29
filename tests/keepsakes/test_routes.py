"""Score pads and named rules in a profile, on both databases."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.databases import on_each_database
from tests.support.people import Person
from tilerummy.web.routes.keepsakes import MAX_NAMED_RULES, MAX_PADS

pytestmark = on_each_database

PAD = {"names": ["Ελένη", "Bo"], "rounds": [[[], [5, "J"]]]}
OURS = {"name": "Grandma's", "preset": "classic", "options": {"one_after_13": True}}


@pytest.fixture
def me(server):
    with Person(server) as person:
        person.ask("GET", "/pads")
        yield person


def change(revision, **fields):
    return {"revision": revision, "pad": PAD | fields}


def test_a_pad_is_replaced_only_by_one_that_was_made_from_it(me):
    first = me.ask("PUT", "/pads/a", change(0))
    assert me.ask("PUT", "/pads/a", change(0)) == me.ask("GET", "/pads/a") == first
    longer = change(1, rounds=[[0, 30], [4, 0]])
    assert me.ask("PUT", "/pads/a", longer)["revision"] == 2
    assert me.ask("PUT", "/pads/a", longer)["revision"] == 2
    for stale in (0, 1, 3):
        assert me.refusal("PUT", "/pads/a", change(stale)) == (409, "changed-elsewhere")
    [listed] = me.ask("GET", "/pads")["pads"]
    assert (listed["id"], listed["names"], listed["rounds"]) == ("a", PAD["names"], 2)

    assert [me.http.delete("/api/pads/a").status_code for _ in range(2)] == [204, 204]
    assert me.refusal("GET", "/pads/a") == (404, "no-pad")


@pytest.mark.parametrize("revision", [0, 1])
def test_of_several_saves_at_once_just_one_is_taken(me, revision):
    if revision:
        me.ask("PUT", "/pads/a", change(0))
    changes = [change(revision, rounds=[[0, total]]) for total in range(1, 7)]
    with ThreadPoolExecutor(len(changes)) as pool:
        answers = list(pool.map(lambda body: me.http.put("/api/pads/a", json=body), changes))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert me.ask("GET", "/pads/a") in [answer.json() for answer in answers]


def test_keepsakes_are_their_owners_alone_and_go_with_the_profile(server, me):
    me.ask("PUT", "/pads/a", change(0))
    me.ask("PUT", "/rules/a", OURS)
    with Person(server) as other:
        assert other.refusal("GET", "/pads/a") == (404, "no-pad")
        other.http.delete("/api/pads/a")
        assert other.ask("DELETE", "/rules/a") == {"kept": []}
        other.ask("PUT", "/pads/a", change(0, names=["Cy", "Di"]))
    download = me.http.get("/api/profile/download").text
    assert "Grandma's" in download and '"Bo"' in download and '"Cy"' not in download


def test_rules_are_saved_renamed_and_deleted(me):
    typed = OURS | {"options": {"ONE-AFTER-13": "true", "scoring": "collect"}}
    assert me.ask("PUT", "/rules/a", typed) == {"kept": [{"id": "a", "rules": OURS}]}
    renamed = OURS | {"name": "Της γιαγιάς"}
    me.ask("PUT", "/rules/a", renamed)
    assert me.ask("GET", "/rules") == {"kept": [{"id": "a", "rules": renamed}]}
    assert me.ask("DELETE", "/rules/a") == me.ask("DELETE", "/rules/a") == {"kept": []}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/pads/a", change(0, rounds=[[[], []]]), "Only one player can go out"),
        ("/pads/a", change(0, target=1001), "target"),
        ("/pads/a.b", change(0), "pad_id"),
        ("/rules/a", OURS | {"options": {"take_discard": True}}, "needs discards"),
        ("/rules/a", OURS | {"name": " "}, "name"),
    ],
)
def test_what_could_not_be_opened_again_is_refused(me, path, body, cause):
    answer = me.http.put(f"/api{path}", json=body)
    assert answer.status_code == 400 and cause in answer.json()["error"]


@pytest.mark.parametrize(
    ("kind", "most", "body", "later"),
    [
        ("pads", MAX_PADS, change(0), change(1, target=5)),
        ("rules", MAX_NAMED_RULES, OURS, OURS | {"name": "Other"}),
    ],
)
def test_a_full_profile_takes_changes_but_nothing_new(me, kind, most, body, later):
    for number in range(most):
        me.ask("PUT", f"/{kind}/{number}", body)
    assert me.refusal("PUT", f"/{kind}/more", body) == (409, f"too-many-{kind}")
    me.ask("PUT", f"/{kind}/0", later)


def test_a_pad_goes_by_points_and_to_a_target_if_it_says_so(me):
    pad = PAD | {"rounds": [[0, 2], [0, 3], [25, 0]], "scoring": "collect"}
    by_rounds = me.ask("POST", "/scorepad", pad | {"target": 21})
    assert (by_rounds["leaders"], by_rounds["target_reached"]) == ([0], False)
    pad |= {"match_by_points": True, "target": 20}
    by_points = me.ask("POST", "/scorepad", pad)
    assert (by_points["leaders"], by_points["target_reached"]) == ([1], True)
    rows = csv.reader(me.ask("POST", "/scorepad/csv", pad)["csv"].splitlines())
    assert [row[-4:] for row in rows] == [
        ["Total", "Rounds won", "Winner", "Reached 20"],
        ["-20", "2", "", ""],
        ["20", "1", "yes", "yes"],
    ]
