"""Every search ends within its budget of work, with the exact answer or a refusal."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.solver.worst import Question, random_question
from tests.support.cases import cases
from tilerummy import CLASSIC, GREEK, check, solve
from tilerummy.rules import InputError, Round, shuffled
from tilerummy.solver import search


def merit(question):
    """What the best play achieves. It is checked by the referee."""
    play = solve(*question)
    if play is None:
        return 0
    assert check(question.position, play.table, question.rules) == []
    return len(play.tiles) if question.objective == "tiles" else play.points


@pytest.mark.parametrize("case", cases("slowest"))
def test_the_slowest_questions_found_are_answered(case):
    """They come from benchmarks/solver/worst.py, and their answers from a search with no limit."""
    question = Question.from_json(case)
    assert merit(question) == case["best"]


@pytest.mark.parametrize("opened", [True, False])
@pytest.mark.parametrize("preset", [GREEK, CLASSIC])
def test_too_little_work_gives_a_refusal_and_never_a_worse_play(preset, opened, monkeypatch):
    rng, refused = Random(0), 0
    questions = [random_question(preset, rng, opened, rng.random() < 0.5) for _ in range(150)]
    for question, expected in zip(questions, list(map(merit, questions)), strict=True):
        monkeypatch.setattr(search, "MOST_WORK", round(10 ** rng.uniform(1, 4.5)))
        try:
            assert merit(question) == expected, question
        except InputError:
            refused += 1
    assert 20 < refused < 130


@pytest.mark.parametrize("tiles", [106, 160])
@pytest.mark.parametrize("preset", [GREEK, CLASSIC])
def test_players_who_hoard_the_pool_need_a_small_part_of_the_work(preset, tiles, monkeypatch):
    monkeypatch.setattr(search, "MOST_WORK", search.MOST_WORK // 20)
    options = {"opening": "sum", "opening_minimum": 60, "table_on_opening": True}
    rules = replace(preset, tiles=tiles, discard=False, **options)
    for seed in range(3):
        state, most = Round.deal(rules, shuffled(rules, seed), seats=2), 0
        while not state.over:
            most = max(most, merit(Question(state.position(state.turn), rules)))
            state = state.apply(state.turn, state.timeout_action())
        assert most > 30
