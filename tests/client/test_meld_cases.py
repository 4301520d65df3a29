"""The referee's side of the cases that melds.test.js gives to the board."""

import pytest

from scripts.meld_cases import FILES, case
from tests.support.cases import cases


@pytest.mark.parametrize("name", FILES)
def test_the_referee_reads_each_meld_as_recorded(name):
    recorded = cases(name)
    assert {line.get("kind") for line in recorded} == {"run", "group", None}
    assert [case(line["tiles"], FILES[name]) for line in recorded] == recorded
