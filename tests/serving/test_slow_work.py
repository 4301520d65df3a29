"""No play waits for a draft, a hint or a solve, however long those take."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.support.cases import cases
from tests.support.games import stacked_deal
from tests.support.people import PATIENCE
from tilerummy import lanes
from tilerummy.coach.hints import hint_answer
from tilerummy.rules import check, parse_rows
from tilerummy.tables import play_size

OPENING = [["R10", "R11", "R12"]]


class Endless:
    """Stands in for slow work. `begun` counts the calls, and none returns before `done` is set."""

    def __init__(self, work=lambda *_: {}):
        self.begun, self.done, self.work = threading.Semaphore(0), threading.Event(), work

    def __call__(self, *arguments):
        self.begun.release()
        self.done.wait(PATIENCE)
        return self.work(*arguments)


@pytest.fixture
def endless(monkeypatch):
    with ExitStack() as stack:

        def replace(target, *work):
            slow = Endless(*work)
            monkeypatch.setattr(target, slow)
            stack.callback(slow.done.set)
            return slow

        yield replace


@pytest.fixture
def all_plays_large(monkeypatch):
    monkeypatch.setattr(play_size, "MOST_ROWS", -1)


def classic_tab(server, device):
    return device.open(server.deal(stacked_deal("R10 R11 R12"), preset="classic"))


@pytest.mark.usefixtures("all_plays_large")
def test_slow_verdicts_and_hints_hold_up_no_play_not_even_the_askers(server, person, endless):
    verdicts = endless("tilerummy.web.socket.connection.check", check)
    hints = endless("tilerummy.web.socket.connection.hint_answer", hint_answer)
    tabs = [classic_tab(server, person("Ann")) for _ in range(8)]
    for tab in tabs:
        tab.send(type="draft", serial=1, table=OPENING)
        tab.send(type="draft", serial=2, table=OPENING)
        tab.send(type="hint", id="hint", revision=2)
    assert verdicts.begun.acquire(timeout=PATIENCE) and hints.begun.acquire(timeout=PATIENCE)
    for tab in tabs:
        tab.do("lay", table=OPENING)
        tab.until(lambda state: state["round"]["turn"] == 0)  # The bot has moved too.

    verdicts.done.set()
    assert [tabs[-1].next("verdict")["serial"] for _ in range(2)] == [1, 2]
    hints.done.set()
    assert tabs[-1].next("hint", "ack")["type"] == "ack"  # That turn is over.


@pytest.mark.usefixtures("all_plays_large")
def test_one_who_sends_many_drafts_has_one_place_in_the_queue(server, person, monkeypatch):
    judged, gate = [], threading.Event()

    def noting(position, rows, rules):
        gate.wait(PATIENCE)
        judged.append(len(rows))
        return []

    monkeypatch.setattr("tilerummy.web.socket.connection.check", noting)
    greedy, other = (classic_tab(server, person("Ann")) for _ in range(2))
    for tab, table in [(greedy, [])] * 5 + [(other, OPENING)]:
        tab.send(type="draft", serial=0, table=table)
        tab.sync()
    gate.set()
    other.next("verdict")
    assert judged[:2] == [0, 1]


@pytest.mark.usefixtures("all_plays_large")
def test_a_busy_solver_stalls_neither_tables_nor_pages(server, person, endless):
    no_play = {"tiles": 0, "points": 0, "table": ""}
    solves = endless("tilerummy.web.routes.solver.answer_solve", lambda *_: no_play)
    greedy, other, ann = person(), person(), person("Ann")

    def refused(asker):
        """Once all its places are taken. Until then this request is answered at once."""
        deadline = time.monotonic() + PATIENCE
        while asker.refusal("POST", "/check", {}) != (429, "too-fast"):
            assert time.monotonic() < deadline

    def insist(asker):
        while asker.refusal("POST", "/solve", {})[0] == 429:
            pass

    with ThreadPoolExecutor(24) as pool, ExitStack() as stack:
        stack.callback(solves.done.set)
        for asker, count, next_one in [(greedy, 16, greedy), (other, 8, person())]:
            for _ in range(count):
                pool.submit(insist, asker)
            refused(next_one)
        assert ann.http.get("/").status_code == 200
        tab = classic_tab(server, ann)
        tab.do("hint")
        tab.send(type="draft", serial=0, table=OPENING)
        assert tab.next("verdict")["problems"] == []
        tab.do("lay", table=OPENING)
        tab.until(lambda state: state["round"]["turn"] == 0)


def test_only_a_play_that_changes_few_melds_is_judged_on_the_event_loop():
    def is_large(table, after):
        return not play_size.is_small(parse_rows(table), parse_rows(after))

    many = " | ".join(f"R{n} Y{n} K{n}" for n in range(1, 14))
    assert not is_large(many, f"{many} B13 | B1 B2 B3")
    assert all(is_large(case["table"], case["after"]) for case in cases("slow"))


def test_long_work_rests_only_on_a_lane_and_while_other_threads_are_busy(monkeypatch):
    clock = SimpleNamespace(others=0, thread_time=lambda: 0, sleep=Mock())
    clock.process_time = lambda: clock.others
    monkeypatch.setattr(lanes, "time", clock)

    def work():
        lanes.give_way()
        clock.others += 1
        lanes.give_way()
        lanes.give_way()

    work()
    assert not clock.sleep.called
    lane = lanes.Lane("test", 1)
    asyncio.run(lane.run(work))
    lane.close()
    assert clock.sleep.call_count == 1
