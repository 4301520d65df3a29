import sys

from tilerummy import CLASSIC, solve
from tilerummy.rules import Position
from tilerummy.solver.budget import PARTS, Budget, allowance

POSITION = Position.parse("R3 R4 R5 R6 | K5 Y5 B5 | B6 B7 B8", "R5 K6 Y6 B9 K13")


def searches_within(budget):
    """How many fit in one task."""
    done = 0
    with budget.task():
        while True:
            assert solve(POSITION, CLASSIC).tiles
            done += 1
    return done


def test_each_task_gets_a_share_of_what_is_left_and_never_less_than_the_least():
    budget = Budget(400_000, least=20_000)
    first = searches_within(budget)
    assert 0.7 < budget.work / 400_000 <= 1 - 1 / PARTS
    counts = [first, *(searches_within(budget) for _ in range(20))]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-2] == counts[-1] > 0
    assert budget.work < 0


def test_searches_outside_a_task_are_not_limited():
    assert searches_within(Budget(0, least=0)) == 0
    assert allowance.work > sys.maxsize // 2 and solve(POSITION, CLASSIC)
