"""The kill and bad-message benchmarks, in small."""

import asyncio

import pytest

from benchmarks.server import bad_messages, kills
from tests.support.databases import KINDS
from tests.support.forked import ForkedServer


@pytest.fixture(autouse=True)
def quick_starts(monkeypatch):
    monkeypatch.setattr(bad_messages, "Server", ForkedServer)


@pytest.mark.parametrize("kind", KINDS)
def test_kills_lose_and_double_nothing(kind):
    result = asyncio.run(kills.measure(2, postgres=kind == "postgresql"))
    assert result["Actions acknowledged"] > 100 and (result["Lost"], result["Doubled"]) == (0, 0)


def test_bad_messages_change_nothing():
    result = asyncio.run(bad_messages.measure(800))
    assert bad_messages.passed(result), result
