"""The turn timer. Tables are backdated, so that no test waits for a clock."""

import pytest

from tests.support.games import stacked_deal
from tilerummy.rules import Draw, Lay, parse_rows


def types(tab):
    return [event["type"] for event in tab.events]


def test_the_time_left_is_counted_from_the_saved_start_of_the_turn(server, person):
    tab = person("Ann").open(server.deal(turn_seconds=3600, seconds_ago=600))
    assert 2_800_000 < (left := tab.state["time_left_ms"]) <= 3_000_000
    tab.do("draw", stack=0)
    assert tab.state["time_left_ms"] <= left
    tab.do("discard", tile=tab.state["you"]["drawn"])
    assert tab.state["time_left_ms"] is None
    assert tab.until(lambda state: state["round"]["turn"] == 0)["time_left_ms"] > 3_500_000


def test_a_turn_that_runs_out_in_mid_drag_draws_and_throws_that_tile(server, person):
    order = stacked_deal("R10 R11 R12", "", pool="B7")
    table = server.deal(order, ("Ann", "Bob"), turn_seconds=600, seconds_ago=900)
    ann = person("Ann").open(table)
    ann.until(lambda state: state["round"]["turn"] == 1)
    assert types(ann) == ["dealt", "timed_out", "drew", "discarded"]
    assert ann.state["round"]["discards"] == ["B7"] and ann.state["time_left_ms"] > 500_000
    assert ann.attempt("lay", table=[["R10", "R11", "R12"]], revision=2)["code"] == "stale"
    assert len(ann.sync()["you"]["rack"]) == 14


def test_a_turn_that_runs_out_after_its_draw_only_discards(server, person):
    table = server.deal(None, ("Ann", "Bob"), [(0, Draw(2))], turn_seconds=600, seconds_ago=900)
    ann = person("Ann").open(table)
    ann.until(lambda state: state["round"]["turn"] == 1)
    assert types(ann) == ["dealt", "drew", "timed_out", "discarded"]


@pytest.mark.parametrize(
    ("discard", "moves", "events", "discards"),
    [
        (True, 0, "timed_out drew discarded", ["R12"]),
        (True, 1, "drew timed_out discarded", ["R12"]),
        (True, 2, "drew laid timed_out discarded", ["K13"]),
        (False, 0, "timed_out drew passed", []),
        (False, 1, "drew timed_out passed", []),
    ],
)
def test_drawing_first_a_turn_may_run_out_at_any_step(
    server, person, discard, moves, events, discards
):
    order = stacked_deal("R10 R11 K13 Y1-11", "", pool="R12")
    made = [(0, Draw(0)), (0, Lay(parse_rows("R10-12")))][:moves]
    timing = {"turn_seconds": 600, "seconds_ago": 900}
    options = {"draw": "first", "discard": discard}
    ann = person("Ann").open(server.deal(order, ("Ann", "Bob"), made, options=options, **timing))
    played = ann.until(lambda state: state["round"]["turn"] == 1)["round"]
    assert types(ann)[1:] == events.split()
    assert (played["discards"], played["phase"], played["has_drawn"]) == (discards, "draw", False)
    assert ann.state["time_left_ms"] > 500_000


def test_the_timer_rests_when_everybody_is_away_and_wakes_for_a_player(server, person):
    table = server.deal(seats=("Ann", "easy"), turn_seconds=600, seconds_ago=900)
    watcher = person().open(table)
    rested = watcher.until(lambda state: state["revision"] > 5 and state["round"]["turn"] == 0)
    assert rested["time_left_ms"] is None
    person("Ann").open(table)
    assert watcher.until(lambda state: state["time_left_ms"])["time_left_ms"] > 500_000
    assert types(watcher).count("timed_out") == 1
