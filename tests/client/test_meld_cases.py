"""The referee's side of the cases that melds.test.js gives to the board."""

from scripts.meld_cases import case
from tests.support.cases import cases


def test_the_referee_reads_each_meld_as_recorded():
    recorded = cases("melds")
    assert {line.get("kind") for line in recorded} == {"run", "group", None}
    assert [case(line["tiles"]) for line in recorded] == recorded
