"""The solver against answers from an independent integer programme."""

import pytest

from tests.support.cases import cases
from tilerummy import Position, check, solve
from tilerummy.rules import house_rules
from tilerummy.rules.referee import difference


@pytest.mark.parametrize("name", ["solve", "house"])
@pytest.mark.parametrize("tidy", [False, True])
@pytest.mark.parametrize("objective", ["tiles", "points"])
def test_every_case_gets_its_answer_and_a_legal_play(name, objective, tidy):
    for case in cases(name):
        rules = house_rules(case["rules"], case.get("options"))
        position = Position.parse(case["table"], case["rack"], case["opened"], rules)
        play = solve(position, rules, objective, tidy)
        if play is None:
            assert case[objective] == 0, case
            continue
        assert {"tiles": len(play.tiles), "points": play.points}[objective] == case[objective], case
        assert check(position, str(play.table), rules) == [], case
        assert sorted(difference(position.table, play.table)[0]) == list(play.tiles), case
