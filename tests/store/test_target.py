"""A saved match ends where it ended, whatever a later release makes of its target."""

from dataclasses import replace

import pytest

from tests.coach.rounds import known_round
from tests.support.server import deal
from tilerummy.rules import Match
from tilerummy.store.database import connect

from .test_saved import history


@pytest.mark.parametrize(("target", "status"), [(61, "finished"), (62, "playing")])
def test_the_saved_result_says_whether_the_target_was_reached(
    target, status, tmp_path, monkeypatch
):
    engine = connect(f"sqlite:///{tmp_path / 'games.sqlite'}")
    order, moves = known_round()
    table = deal(engine, order, ("Ann", "Bob"), moves, rounds=5, options={"target": target})
    engine.dispose()

    usual = Match.standings.fget

    def opposite(match):
        return replace(usual(match), target_reached=not usual(match).target_reached)

    monkeypatch.setattr(Match, "standings", property(opposite))
    state = history(tmp_path / "games.sqlite", table)[-1].state
    assert (state.sheet.points, state.status) == ([0, 61], status)
