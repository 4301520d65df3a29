"""The judge agrees with the expert that it stands on, and finishes whatever the round."""

from dataclasses import replace

import pytest

from tilerummy.coach import review
from tilerummy.coach.judge import analyse, analysis
from tilerummy.coach.judge.analysis import judged
from tilerummy.rules import CLASSIC, GREEK, Round
from tilerummy.solver import search
from tilerummy.web.protocol import analysis as protocol
from tilerummy.words import words

from .rounds import bot_round, careless_round, known_round


@pytest.mark.parametrize(
    "rules",
    [
        replace(GREEK, draw="first"),
        replace(GREEK, take_discard=True),
        replace(GREEK, draw="first", take_discard=True),
        replace(GREEK, draw="if-no-play", take_discard=True),
        replace(CLASSIC, draw="first"),
    ],
)
def test_the_experts_own_choices_are_the_best(rules):
    order, moves = bot_round(rules, 1, seats=3, bot="expert")
    start = Round.deal(rules, order, 3)
    made = [each.decision for seat in (0, 1) for each in judged(start, moves, seat)]
    assert {decision.verdict for decision in made} == {"best"}


@pytest.mark.parametrize("rules", [GREEK, CLASSIC])
@pytest.mark.parametrize("work", [0, 3_000])
def test_a_round_has_a_review_however_often_the_work_runs_out(monkeypatch, rules, work):
    order, moves = careless_round(rules, 2)
    start = Round.deal(rules, order, 2)
    whole = analyse(start, moves, 0)
    for part in "GRADING", "CHANCES", "TIDYING", "REASONS":
        monkeypatch.setattr(analysis, f"{part}_WORK", 0)
    monkeypatch.setattr(analysis, "LEAST_WORK", work)
    found = analyse(start, moves, 0)
    assert len(found.chances) == len(whole.chances) and found.chances[-1] == whole.chances[-1]
    assert 1 / 2 + sum(found.luck) == pytest.approx(found.chances[-1])
    assert {each[:2] for each in found.decisions} <= {each[:2] for each in whole.decisions}
    assert work or len(found.decisions) < len(whole.decisions)

    monkeypatch.setattr(search, "MOST_WORK", 0)
    assert len(protocol.Analysis.of(found, words("en")).decisions) == len(found.decisions)
    assert all(turn.fullest == turn.laid for turn in review(start, moves))


def test_in_a_long_round_the_worst_mistake_has_its_steps_and_lesser_ones_may_not(monkeypatch):
    order, moves = known_round()
    found = analyse(Round.deal(GREEK, order, 2), moves, 0)

    def walked():
        decisions = protocol.Analysis.of(found, words("en")).decisions
        return [each.move for each in decisions if each.advice and each.advice.steps]

    assert len(walked()) == sum(d.marked and bool(d.best.laid) for *_, d in found.decisions) > 1
    monkeypatch.setattr(protocol, "MOST_WALKED_TILES", 1)
    [move] = walked()
    assert move in [each.move for _, mistakes in found.lessons for each in mistakes[:1]]
