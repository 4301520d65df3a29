"""POST /api/solve and /api/check."""

import pytest

CUT = {"table": "K2 K3 K4 K5", "rack": "K6 Y2 B2"}


@pytest.fixture
def client(person):
    return person().http


def test_solve_answers_as_a_batch_does(client):
    answer = client.post("/api/solve", json=CUT).json()
    assert answer == {"tiles": 3, "points": 10, "table": "K3 K4 K5 K6 | Y2 K2 B2"}


def test_steps_come_in_the_browsers_language(client):
    greek = {"Accept-Language": "el"}
    answer = client.post("/api/solve", json=CUT | {"steps": True}, headers=greek).json()
    assert answer["laid"] == ["Y2", "K6", "B2"]
    assert answer["steps"][1] == {
        "kind": "take",
        "moves": [{"tiles": ["K2"], "source": 0, "target": 1}],
        "table": [["K3", "K4", "K5", "K6"], ["K2"]],
        "message": "Πάρε το μαύρο 2 από το μαύρο 2-3-4-5-6.",
    }


def test_check_points_at_the_rows(client):
    answer = client.post("/api/check", json=CUT | {"after": "K2-6 | Y2 B2"}).json()
    (problem,) = answer["problems"]
    assert not answer["legal"]
    assert (problem["code"], problem["places"]) == ("invalid-meld", [1])
    assert "too short" in problem["message"]


def test_a_freed_joker_is_told_to_go_down(client):
    freed = {"table": "R5 J R7", "rack": "R6 K9 K10", "after": "R5 R6 R7 | J"}
    (problem,) = client.post("/api/check", json=freed).json()["problems"]
    assert problem["message"] == "The joker cannot stay on its own. Lay it in a meld this turn."
    assert problem["places"] == [1]

    (problem,) = client.post("/api/position", json={"table": "R5 R6 R7 | J"}).json()["problems"]
    assert "too short" in problem["message"]


@pytest.mark.parametrize("path", ["/api/solve", "/api/check"])
@pytest.mark.parametrize("body", [b"", b"\xff", b"[1]", b'{"rack": "G5"}', b'{"rack": "\\ud800"}'])
def test_bad_input_is_refused_with_a_reason(client, path, body):
    response = client.post(path, content=body)
    assert response.status_code == 400
    assert response.json()["error"]
