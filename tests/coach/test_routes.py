import csv
from datetime import date

import pytest

from tests.support.people import Person
from tilerummy.coach import daily
from tilerummy.web.guard.middleware import MAX_BODY_BYTES

from .rounds import known_round

PAD = {"names": ["Ελένη", "Bob", "Cy"], "rounds": [[[], [5, "J"], [13]], [[2], [1, 1], [12, 12]]]}


def error(person, path, body):
    response = person.http.post(f"/api{path}", json=body)
    assert response.status_code == 400
    return response.json()["error"]


def test_a_position_is_read_as_typed_and_may_be_unfinished(asker):
    typed = {"table": "red 7, 5, 6\nκίτρινο 1-2", "rack": "j b13", "options": {"tiles": "160"}}
    assert asker.ask("POST", "/position", typed) == {
        "position": {
            "rules": "greek",
            "options": {"tiles": 160},
            "table": [["R5", "R6", "R7"], ["Y1", "Y2"]],
            "rack": ["J", "B13"],
            "opened": True,
        },
        "box": {"copies": 3, "jokers": 4},
        "problems": [
            {"place": 1, "message": "Yellow 1-2: too short. A meld needs at least three tiles."}
        ],
    }


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/position", {"table": "R5 R5", "rack": "R5"}, "R5 appears 3 times"),
        ("/position", {"rack": "R14"}, "R14"),
        ("/position", {"rules": "turkish"}, "turkish"),
        ("/position", {"rack": 5}, "rack"),
        ("/puzzle", {"table": "R1 R2 R3", "rack": "R4 K9"}, "not a puzzle"),
        ("/puzzle", {"table": "R1 R2 R3", "rack": ""}, "not a puzzle"),
        ("/puzzle/new", {"grade": "cruel"}, "grade"),
        ("/scorepad", PAD | {"rounds": [[[1], [2]]]}, "Round 1 needs one rack for each"),
        ("/scorepad", PAD | {"rounds": [[[], [], [2]]]}, "Only one player can go out"),
        ("/scorepad", PAD | {"rounds": [[[14], [1], [2]]]}, "rounds.0.0.tiles.0"),
        ("/scorepad", PAD | {"rounds": [[[1], [2], [3]]] * 101}, "at most 100 rounds"),
        ("/scorepad", PAD | {"joker_penalty": 0}, "joker_penalty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(asker, path, body, cause):
    assert cause in error(asker, path, body)


@pytest.mark.parametrize("path", ["/solve", "/check", "/position", "/puzzle", "/scorepad"])
def test_the_servers_limits_hold(server, asker, path):
    assert asker.refusal("POST", path, {"rack": " " * MAX_BODY_BYTES}) == (413, "too-large")
    with Person(server, Origin="http://127.0.0.1:1") as elsewhere:
        assert elsewhere.refusal("POST", path, {"rack": "R1"}) == (403, "wrong-origin")


def test_another_process_makes_the_same_daily_puzzle(asker):
    served = asker.ask("GET", "/puzzle/daily")
    ours = daily(date.fromisoformat(served["day"])).position
    assert " | ".join(map(" ".join, served["position"]["table"])) == str(ours.table)
    assert " ".join(served["position"]["rack"]) == str(ours.rack)


def test_a_review_carries_the_house_rules_and_survives_a_resignation(server, asker):
    order, moves = known_round()
    table = server.deal(order, seats=("Fay", "Gus"), moves=moves[:5], options={"joker_penalty": 9})
    with Person(server, "Gus") as gus:
        gus.open(table).do("resign")
    review = asker.ask("GET", f"/review/{table}")
    assert (review["rules"], review["options"]) == ("greek", {"joker_penalty": 9})
    assert (len(review["turns"]), len(review["frames"])) == (3, 4)
    assert asker.refusal("GET", "/review/nothing") == (404, "no-table")


def test_a_rack_on_the_pad_may_be_a_total(asker):
    typed = PAD | {"rounds": [[0, 30, [13]], [2, [1, 1], 24]]}
    assert asker.ask("POST", "/scorepad", typed) == asker.ask("POST", "/scorepad", PAD)
    assert "Only one player" in error(asker, "/scorepad", PAD | {"rounds": [[0, [], 5]]})
    assert "rounds.0.0" in error(asker, "/scorepad", PAD | {"rounds": [[-1, [], 5]]})


def test_the_pad_is_scored_either_way(asker):
    penalty = asker.ask("POST", "/scorepad", PAD)
    assert [line["points"] for line in penalty["rounds"]] == [[0, 30, 13], [2, 2, 24]]
    assert (penalty["points"], penalty["leaders"]) == ([2, 32, 37], [0])
    collect = asker.ask("POST", "/scorepad", PAD | {"scoring": "collect", "joker_penalty": 30})
    assert [line["points"] for line in collect["rounds"]] == [[48, -35, -13], [11, 11, -22]]
    assert (collect["rounds_won"], collect["leaders"]) == ([2, 1, 0], [0])


def test_a_greek_spreadsheet_has_a_byte_order_mark_and_semicolons(server):
    with Person(server, **{"Accept-Language": "el"}) as eleni:
        text = eleni.ask("POST", "/scorepad/csv", PAD)["csv"]
    assert text.startswith("\ufeffΠαίκτης;Παρτίδα 1;Παρτίδα 2;")
    assert "\r\nΕλένη;0;2;2;2;ναι\r\n" in text


@pytest.mark.parametrize(
    "name", ["=1+1", "+30", "-x", "@Ann", " =A1", "007", "1/2", "TRUE", "May 5", "μαρ 3"]
)
def test_a_name_that_looks_like_a_formula_or_a_value_stays_text(asker, name):
    names = [name, 'Jo, "Bo"', "Maria 2"]
    text = asker.ask("POST", "/scorepad/csv", PAD | {"names": names})["csv"]
    _, *rows = csv.reader(text.splitlines())
    assert [row[0] for row in rows] == [f"'{name.strip()}", *names[1:]]


@pytest.mark.parametrize(
    ("table", "lengths"),
    [
        ("r1,r2,r3,k5,b5,o5", [3, 3]),
        (["R1", "R2", "R3", "K5", "B5", "Y5"], [3, 3]),
        ("r3 r4 r5 r6 k6 b6 o6", [7]),
        ("R1 R2 R3 K5 B5 Y5", [3, 3]),
        ([["R1", "R2", "R3", "K5", "B5", "Y5"]], [6]),
        ("R1\nR2\nR3", [3]),
        ([["R1"], ["R2"], ["R3"]], [1, 1, 1]),
        ([], []),
    ],
)
def test_a_flat_list_is_cut_but_listed_rows_are_not(asker, table, lengths):
    answer = asker.ask("POST", "/position", {"Board": table, "unopened": True})
    assert list(map(len, answer["position"]["table"])) == lengths
    assert len(answer["problems"]) == sum(length != 3 for length in lengths)
    assert answer["position"]["opened"] is False
