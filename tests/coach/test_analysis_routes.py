from dataclasses import asdict, replace

import pytest

from tests.support.people import Person
from tilerummy.queries import read_position
from tilerummy.rules import CLASSIC, GREEK, check

from .rounds import careless_round, known_round

OUT = [row.split() for row in ("R10 R11 R12 R13", "K1 K2 K3 K4", "B5 B6 B7", "Y7 Y8 Y9")]


@pytest.fixture(scope="module")
def known(server):
    order, moves = known_round()
    return f"/review/{server.deal(order, seats=('Hal', 'Ida'), moves=moves)}"


def test_the_review_has_the_result_and_the_discards(asker, known):
    review = asker.ask("GET", known)
    assert (review["score"]["winners"], review["score"]["totals"]) == ([0], [0, 61])
    assert review["frames"][-1]["discards"] == ["B13", "Y13", "Y11", "B11"]


def test_an_analysis_names_the_better_choice_in_the_readers_language(server, known):
    with Person(server, **{"Accept-Language": "el"}) as eleni:
        analysis = eleni.ask("GET", f"{known}/analysis?seat=0")
    (lesson,) = analysis["lessons"]
    assert (lesson["title"], len(lesson["mistakes"])) == ("Μπορούσες να βγεις", 2)
    first = analysis["decisions"][0]
    assert (first["turn"], first["made"]["kind"]) == (1, "hold")
    assert first["advice"]["message"] == "Κατέβασε 14 πλακίδια."
    assert sorted(first["advice"]["steps"][-1]["table"]) == sorted(OUT)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"move": 99}, "no such decision"),
        ({"question": "take"}, "no such decision"),
        ({"round": 2}, "only when it is over"),
        ({"table": [["R10", "R11"]]}, "too short"),
        ({"move": 1, "question": "discard"}, "Choose a tile"),
        ({"move": 1, "question": "discard", "tile": "K13"}, "rack"),
        ({"tile": "R99"}, "tile"),
    ],
)
def test_a_bad_attempt_is_refused_with_its_cause(asker, known, answer, cause):
    body = {"round": 1, "move": 0, "question": "play"} | answer
    response = asker.http.post(f"/api{known}/attempt", json=body)
    assert response.status_code == 400 and cause in response.json()["error"]


def test_there_is_no_analysis_of_a_running_round_or_of_another_seat(server, asker, known):
    order, moves = known_round()
    running = f"/review/{server.deal(order, seats=('Hal', 'Ida'), moves=moves[:-1])}"
    for path in (f"{running}/analysis?seat=0", *(f"{known}/analysis?seat={n}" for n in (-1, 2))):
        assert asker.refusal("GET", path) == (400, "bad-input")
    body = {"round": 1, "move": 0, "question": "play"}
    assert asker.refusal("POST", f"{running}/attempt", body) == (400, "bad-input")


@pytest.mark.parametrize(
    "rules",
    [
        replace(CLASSIC, locked_jokers=True, one_after_13=True),
        replace(GREEK, take_discard=True, opening_jokers=False),
        replace(GREEK, take_discard=True, draw="first"),
    ],
)
def test_trying_the_better_choice_is_never_marked(server, asker, rules):
    order, moves = careless_round(rules, 5)
    path = f"/review/{server.deal(order, ('Hal', 'Ida'), moves, options=asdict(rules))}"
    marked = [d for d in asker.ask("GET", f"{path}/analysis?seat=0")["decisions"] if d["advice"]]
    assert marked
    for decision in marked[:6]:
        better, steps = decision["advice"]["choice"], decision["advice"]["steps"]
        body = {"round": 1, "move": decision["move"], "question": decision["question"]}
        body |= {"take": better["kind"] == "take", "tile": [*better["tiles"], None][0]}
        if steps:
            body["table"] = steps[-1]["table"]
            position, _ = read_position(decision["sight"]["position"])
            assert check(position, " | ".join(map(" ".join, body["table"])), rules) == []
        assert asker.ask("POST", f"{path}/attempt", body)["verdict"] == "best"
