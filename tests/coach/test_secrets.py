"""No hint, review or puzzle depends on a tile that is hidden in a running round."""

import json
from random import Random

import pytest

from tests.support.games import stacked_deal
from tests.support.people import Person
from tilerummy.coach.hints import hint_answer
from tilerummy.rules import CLASSIC, GREEK, Round, view
from tilerummy.words import words

from .rounds import BOB, bot_round, known_round, reshuffled


@pytest.mark.parametrize("rules", [GREEK, CLASSIC])
def test_reshuffling_hidden_tiles_changes_no_hint_of_a_round(rules):
    order, moves = bot_round(rules, 7, seats=3)
    state, rng = Round.deal(rules, order, 3), Random(7)
    for seat, action in moves:
        twins = state, reshuffled(state, seat, rng)
        assert len({repr(hint_answer(view(one, seat), 3, words("en"))) for one in twins}) == 1
        state = state.apply(seat, action)


def test_hints_over_the_socket_go_to_the_asker_alone_and_ignore_the_deal(server):
    def heard(seed):
        order = stacked_deal(BOB, "", pool="B13", seed=seed)
        table = server.deal(order, seats=("Ann", "Bob"), hints=True)
        with Person(server, "Ann") as ann, Person(server, "Bob") as bob:
            mine, theirs = ann.open(table), bob.open(table)
            for level in (1, 2, 3):
                mine.do("hint", level=level)
            mine.do("draw", stack=0)
            mine.do("hint", level=1)
            theirs.sync()
            assert theirs.attempt("hint", level=3)["type"] == "refused"
        assert [event["type"] for event in theirs.events].count("hinted") == 4
        assert "hint" not in {json.loads(message)["type"] for message in theirs.heard}
        return [m["hint"] for m in map(json.loads, mine.heard) if m["type"] == "hint"]

    hints = heard(seed=1)
    assert [hint["kind"] for hint in hints] == ["play", "play", "play", "discard"]
    assert hints == heard(seed=2)


def test_a_running_round_has_no_review_and_gives_no_puzzle(server):
    order, moves = known_round()
    table = server.deal(order, seats=("Cleo", "Dan"), moves=moves[:-1])
    with Person(server, "Cleo") as cleo:
        for query in ("", "?round=1", "?round=0", "?round=-1"):
            assert cleo.refusal("GET", f"/review/{table}{query}") == (400, "bad-input")
        assert cleo.ask("GET", "/puzzle/missed") == {"puzzles": []}


def test_the_next_round_changes_nothing_in_the_review_or_the_puzzles(server, asker):
    order, moves = known_round()
    table = server.deal(order, seats=("Eve", "Eve"), moves=moves, rounds=2)
    paths = (f"/review/{table}", "/puzzle/missed")
    with Person(server, "Eve") as eve:
        before = [eve.ask("GET", path) for path in paths]
        tab = eve.open(table)
        tab.do("next_round")
        tab.send(type="look", seat=1)
        tab.do("draw", stack=0)
        assert tab.state["round"]["number"] == 2
        assert [eve.ask("GET", path) for path in paths] == before
        assert eve.refusal("GET", f"/review/{table}?round=2") == (400, "bad-input")
    assert before[1]["puzzles"]
    assert asker.ask("GET", "/puzzle/missed") == {"puzzles": []}
