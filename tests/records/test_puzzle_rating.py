from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import mean

import pytest

from tilerummy import coach
from tilerummy.records import puzzle_rating
from tilerummy.records.puzzle_rating import FIRST_RATING, LOWEST_RATING, rating_change
from tilerummy.solver.search import OutOfWorkError

GO_OUT = {"table": "K2 K3 K4 K5", "rack": "K6 Y2 B2"}
SOLVED = GO_OUT | {"after": [["K3", "K4", "K5", "K6"], ["K2", "Y2", "B2"]]}
WHICH = {"rack": "R5 R6 K8 K9", "discards": "R4 R7 R4", "opponents": [{"tiles": 6}]}


def attempt(person, answer, name="a"):
    return person.ask("POST", "/puzzle/attempt", {"id": name, "answer": answer})


def test_an_attempt_counts_once_however_it_is_repeated(site):
    ann = site["Ann"]
    assert ann.ask("GET", "/puzzle/rating")["rating"] == FIRST_RATING
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(lambda _: attempt(ann, SOLVED), range(3)))
    assert answers == [{"rating": 1021, "tried": 1, "solved": 1, "change": 21}] * 3
    reordered = GO_OUT | {"rack": "B2 Y2 K6"}
    assert attempt(ann, reordered, "b") == answers[0] | {"change": None}


@pytest.mark.parametrize(
    ("answer", "solved"),
    [
        (GO_OUT, 0),
        (GO_OUT | {"after": [["K2", "K3", "K4", "K5", "K6"]]}, 0),
        (GO_OUT | {"after": [["K2", "K3", "K4", "K5", "K6"], ["Y2", "B2"]]}, 0),
        (WHICH | {"tile": "K9"}, 0),
        (WHICH | {"tile": "R5"}, 1),
        (WHICH | {"tile": "R6"}, 1),
    ],
)
def test_the_server_judges_each_answer(site, answer, solved):
    rated = attempt(site["Ann"], answer)
    assert (rated["solved"], rated["change"] > 0) == (solved, bool(solved))


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("attempt", {"id": "a", "answer": WHICH | {"tile": "B1"}}, "not on this puzzle's rack"),
        ("attempt", {"id": "a", "answer": GO_OUT | {"rack": "R1"}}, "not a puzzle"),
        ("which-tile", WHICH | {"rack": "R1 Y5 K9"}, "no puzzle"),
        ("which-tile", WHICH | {"discards": "R4 R4 R4"}, "R4 appears 3 times"),
        ("which-tile", WHICH | {"opponents": [{"tiles": 0}]}, "tiles"),
        ("next", {"rules": "classic", "kind": "which-tile"}, "Greek rules"),
    ],
)
def test_bad_input_is_refused_with_its_cause(site, path, body, cause):
    response = site["Ann"].http.post(f"/api/puzzle/{path}", json=body)
    assert response.status_code == 400 and cause in response.json()["error"]


def test_the_next_puzzle_follows_my_rating_and_the_kinds_take_turns(site):
    ann, difficulties = site["Ann"], []
    for number in range(4):
        puzzle = ann.ask("POST", "/puzzle/next", {"kind": "which-tile"})["puzzle"]
        position = puzzle["position"]
        answer = {
            "table": " | ".join(map(" ".join, position["table"])),
            "rack": " ".join(position["rack"]),
            "opened": position["opened"],
            "discards": " ".join(puzzle["discards"]),
            "opponents": puzzle["opponents"],
        }
        assert ann.ask("POST", "/puzzle/which-tile", answer) == puzzle
        rated = attempt(ann, answer | {"tile": puzzle["throws"][0]["tile"]})
        assert rated["solved"] == number + 1
        difficulties.append(puzzle["difficulty"])
    assert abs(difficulties[0] - 900) < 200 and rated["rating"] > 1060
    assert "cuts" in ann.ask("POST", "/puzzle/next", {})["puzzle"]
    attempt(ann, SOLVED)
    assert "throws" in ann.ask("POST", "/puzzle/next", {})["puzzle"]
    classic = ann.ask("POST", "/puzzle/next", {"rules": "classic"})["puzzle"]
    assert classic["position"]["rules"] == "classic"


def test_merged_profiles_have_the_rating_of_all_their_attempts(site):
    for name in ("Ann", "Cy"):
        attempt(site[name], SOLVED)
    for name in ("Laptop", "Cy"):
        attempt(site[name], WHICH | {"tile": "K9"})
    attempt(site["Laptop"], GO_OUT)
    site.merge("Laptop", "Ann")
    assert site["Laptop"].ask("GET", "/puzzle/rating") == site["Cy"].ask("GET", "/puzzle/rating")


def test_only_the_latest_attempts_are_kept(site, monkeypatch):
    monkeypatch.setattr(puzzle_rating, "KEPT", 2)
    attempt(site["Bob"], SOLVED)
    attempt(site["Ann"], SOLVED)
    for rack in ("K6", "K1"):
        rated = attempt(site["Ann"], GO_OUT | {"rack": rack})
    assert (rated["tried"], rated["solved"]) == (2, 0)
    assert site["Bob"].ask("GET", "/puzzle/rating")["tried"] == 1


def test_a_round_too_hard_for_the_solver_hides_no_other_rounds_puzzles(site, monkeypatch):
    def review(*round_played):
        monkeypatch.undo()
        raise OutOfWorkError("Too many possibilities.")

    site.won("Ann", "Bob")
    from_one_round = site["Ann"].ask("GET", "/puzzle/missed")["puzzles"]
    site.won("Ann", "Bob")
    monkeypatch.setattr(coach, "review", review)
    assert site["Ann"].ask("GET", "/puzzle/missed")["puzzles"] == from_one_round != []


@pytest.mark.parametrize("strength", [600, 1500])
def test_a_rating_finds_the_players_strength(strength):
    chance, rating, ratings = Random(1), FIRST_RATING, []
    for earlier in range(400):
        difficulty = rating - 100
        solved = chance.random() < 1 / (1 + 10 ** ((difficulty - strength) / 400))
        rating += rating_change(rating, difficulty, solved, earlier)
        ratings.append(rating)
    assert abs(mean(ratings[100:]) - strength) < 60
    assert rating_change(LOWEST_RATING, 500, False, 0) == 0
