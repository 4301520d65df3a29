"""The referee under `one_after_13`, `locked_jokers` and `opening_jokers`."""

from tests.support.cases import cases
from tilerummy.rules import Position, check, house_rules


def test_the_shared_cases_get_their_verdicts():
    for case in cases("house"):
        if "after" in case:
            rules = house_rules(case["rules"], case["options"])
            position = Position.parse(case["table"], case["rack"], case["opened"], rules)
            assert (not check(position, case["after"], rules)) == case["legal"], case
